// What was seen of one thread, on its way from the watcher through the namer to the trace.
#pragma once

#include "record/cpu/unwind.h"
#include "wire/schema.h"

#include <pthread.h>

typedef enum {
    SEEN_RUNNING,
    SEEN_WAITING,
    SEEN_PREEMPTED,
    SEEN_SAMPLE,
    SEEN_NAME,
    SEEN_LOSS, // of `duration_ns` reports
} ObservationKind;

// One for each name in each file.
typedef struct {
    const char *name; // NULL where there is no symbol
    const char *module;
    const char *file;
    bool internal;
} Function;

typedef struct {
    ObservationKind kind;
    Id process;
    pid_t tid;
    int64_t start_ns; // on the host clock
    int64_t duration_ns;
    char name[16];
    CodeSites sites;
    Array(const Function *) functions; // innermost first; the namer makes them of `sites`
} Observation;

typedef Array(Observation) Observations;

// Passes observations from one thread to another. Zero is empty.
typedef struct {
    pthread_mutex_t lock;
    Observations waiting;
} Handover;

// Leaves `given` empty. Returns how many are now waiting.
static inline size_t hand_over(Handover *handover, Observations *given) {
    pthread_mutex_lock(&handover->lock);
    array_append(&handover->waiting, given->items, given->count);
    size_t count = handover->waiting.count;
    pthread_mutex_unlock(&handover->lock);

    given->count = 0;
    return count;
}

static inline Observations take_over(Handover *handover) {
    pthread_mutex_lock(&handover->lock);
    Observations taken = handover->waiting;
    handover->waiting = (Observations){0};
    pthread_mutex_unlock(&handover->lock);
    return taken;
}
