// Where threads spent a stretch of time, from the samples and waits that --cpu recorded.
#pragma once

#include "analysis/selection.h"
#include "analysis/tally.h"

#define THREAD_OPTION \
    { .name = "thread", .value = "TID", .help = "only this thread, with all of its waits" }

typedef enum {
    THREAD_RUNNING,
    THREAD_WAITING,
    THREAD_PREEMPTED,
    THREAD_STATE_COUNT
} ThreadState;

const char *thread_state_name(ThreadState state);
ThreadState thread_state_of(Model *model, const CpuSpanRow *span);

// Whose time counts. Most threads sleep most of the time, which matters only where it holds up the
// GPU's work: in those that end frames, or else in the main thread.
typedef struct {
    Model *model;
    Map threads; // cpu_thread ids
    Map pacing;  // those whose waits count too
} CpuScope;

// `tid` is 0 for all of the selection's process.
CpuScope cpu_scope(const Selection *selection, int64_t tid);
void cpu_scope_free(CpuScope *scope);

// The same for a view: reads --thread, and fails if the trace has no samples. Due before
// selection_make_exact(), which may drop the frames that tell who ends them.
bool cpu_scope_asked(CpuScope *scope, const Question *question, const Selection *selection);

bool has_cpu_samples(Model *model);

// The time that a selection stands for, or one span.
Coverage time_of_selection(const Selection *selection);
Coverage time_of_span(Span span);

// For a scan that covers it.
Range reach_of(const Coverage *time);

// Groups by cpu_thread, cpu_path and ThreadState, in that order.
Tally cpu_profile(const CpuScope *scope, const Coverage *time);

// NULL at the root. A damaged trace's paths may go round, so a parent must be the older.
const CpuPathRow *path_parent(Model *model, const CpuPathRow *path);

// Its function, or for code without symbols its file, as in "[libfoo.so]".
const char *path_name(Model *model, const CpuPathRow *path, Arena *arena);

// As in "render (4711)".
const char *cpu_thread_name(Model *model, Id thread, Arena *arena);
