// What one process's GPU and threads did in a stretch of time, sorted for telling why the GPU
// idled.
#pragma once

#include "analysis/selection.h"

// What the CPU may be held up by. Where two coincide, the earlier in this list counts.
typedef enum {
    HOLDUP_DATA,
    HOLDUP_COMMUNICATION,
    HOLDUP_PAGEABLE,
    HOLDUP_COMPILING,
    HOLDUP_COUNT
} Holdup;

typedef struct {
    Span span;
    Id call;
    Id frame;
    int64_t submitted_ns; // when its call returned; MISSING if that was before the stretch
} Work;

typedef struct {
    Span span;
    Id call;
} Wait;

typedef struct {
    Array(Work) works;              // in order of start; large pageable copies are a holdup instead
    Array(Wait) waits;              // in order of end, and only of threads that launch kernels
    Coverage holdups[HOLDUP_COUNT]; // each includes those before it
} Happenings;

Happenings happenings_within(const Selection *selection, Span stretch);
void happenings_free(Happenings *happenings);
