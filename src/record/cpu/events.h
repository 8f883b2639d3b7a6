// The kernel's reports on the programs that this thread goes on to start, and on their children,
// through perf_event_open(2). One thread at a time.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "record/cpu/unwind.h"

#include <sys/types.h>

typedef enum {
    REPORT_SAMPLE,
    REPORT_SWITCH_IN,
    REPORT_SWITCH_OUT,
    REPORT_PREEMPTION,
    REPORT_EXIT,
    REPORT_NAME,
    REPORT_MAPPING,
    REPORT_LOSS,
} KernelReportKind;

// What it points to is valid until the next one.
typedef struct {
    KernelReportKind kind;
    pid_t pid;
    pid_t tid;
    int64_t time_ns;
    StoppedThread thread; // of a sample
    MappedFile mapping;
    const char *name;
    int64_t lost;
} KernelReport;

typedef struct {
    int descriptor;
    void *mapping;
    size_t size;
} EventRing;

typedef struct {
    Array(EventRing) rings; // one for each CPU
    bool sees_kernel;       // else no sample falls in a system call
    unsigned char *record;
} CpuEvents;

// cpu_events_close() is due even after a failure, whose cure says how to allow sampling.
bool cpu_events_open(CpuEvents *events, int64_t period_ns, Error *error);
void cpu_events_close(CpuEvents *events);

// Takes all that is there. Only each CPU's reports are in the order of time.
void cpu_events_read(CpuEvents *events, void (*take)(void *context, const KernelReport *report),
                     void *context);
