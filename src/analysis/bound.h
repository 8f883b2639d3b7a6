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

// When the process's GPU was busy, and what the threads that pace it did: those that end its
// frames, or where that is not known, those that submit.
typedef struct {
    Coverage gpu;
    Coverage blocked; // in a wait, acquire or present
    Coverage waiting; // in a wait
    Coverage compiling;
    Map threads;
    bool has_calls;
    bool presents;
} Activity;

Activity activity_of(const Selection *selection);
void activity_free(Activity *activity);
void note_if_estimated(Report *report, const Activity *activity);

// How a stretch of time was spent, such as that from one boundary to the next. The GPU's part may
// be earlier frames' work. What the trace cannot tell is MISSING.
typedef struct {
    int64_t gpu_ns;
    int64_t cpu_ns;          // not blocked
    int64_t presentation_ns; // blocked, with the GPU idle
    int64_t waiting_ns;      // in a wait, with the GPU busy
    int64_t starved_ns;      // not blocked, with the GPU idle
    Bound bound;
} FrameBudget;

// The verdict on a stretch of that length, from its GPU, CPU and presentation times.
Bound bound_of(const FrameBudget *budget, int64_t length);

FrameBudget budget_within(const Activity *activity, Span window);
FrameBudget budget_of(const Activity *activity, const FrameRow *frame);

// Gives the same, and more quickly for stretches that follow each other.
typedef struct {
    const Activity *activity;
    CoverageWalk gpu;
    CoverageWalk blocked;
    CoverageWalk waiting;
} BudgetWalk;

BudgetWalk budget_walk(const Activity *activity);
FrameBudget budget_walk_within(BudgetWalk *walk, Span window);
FrameBudget budget_walk_frame(BudgetWalk *walk, const FrameRow *frame);
