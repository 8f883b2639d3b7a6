// What limits a frame: the CPU, the GPU or presentation.
#pragma once

#include "analysis/selection.h"
#include "model/spans.h"

typedef enum {
    BOUND_UNKNOWN,
    BOUND_BY_CPU,
    BOUND_BY_GPU,
    BOUND_BY_PRESENTATION,
    BOUND_KINDS
} Bound;

// NULL for BOUND_UNKNOWN.
const char *bound_name(Bound bound);

// When the process's GPU was busy, and when the threads that end its frames were blocked.
typedef struct {
    Coverage gpu;
    Coverage blocked;
    Coverage either;
    bool presents;
} Activity;

// For a selection that has frames.
Activity activity_of(const Selection *selection);
void activity_free(Activity *activity);

// How the time from one boundary to the next was spent. The GPU's part may be earlier frames' work.
typedef struct {
    int64_t cpu_ns;          // not blocked in a wait, acquire or present
    int64_t presentation_ns; // blocked, with the GPU idle
    Bound bound;
} FrameBudget;

FrameBudget budget_of(const Activity *activity, const FrameRow *frame);
