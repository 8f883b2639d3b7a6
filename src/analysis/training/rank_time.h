// How one process of a job spends its steps.
#pragma once

#include "analysis/selection.h"

// Overlap is a part of both compute and communication.
typedef struct {
    int64_t length_ns;
    int64_t compute_ns;
    int64_t communication_ns;
    int64_t overlap_ns;
} Shares;

typedef struct {
    const FrameRow *frame;
    int64_t communication_ns;
} Step;

typedef struct {
    const ProcessRow *process;
    int64_t rank; // may be MISSING
    Shares total;
    Array(Step) steps;

    // For the comparison of ranks.
    int64_t steps_last;
    int64_t lateness_ns;
} RankTime;

// For a selection of one process. The caller frees the steps.
RankTime rank_time_of(const Selection *selection);
