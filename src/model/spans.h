// How much time a set of spans covers. Safe from any thread.
#pragma once

#include "base/span.h"
#include "trace/digest/bursts.h"

// A set of spans that is asked many times what it covers. Zero is empty.
typedef struct {
    Spans spans;
    Array(int64_t) covered_through; // the end of each span

    // For each cell of time from the first span's start, how many spans start before it.
    uint32_t *started_before;
    int cell_shift;

    // Some spans have gaps, which a question about a part of one takes to be evenly spread.
    bool porous;
} Coverage;

static inline int64_t coverage_total(const Coverage *coverage) {
    return coverage->covered_through.count ? *array_last(&coverage->covered_through) : 0;
}

// Due between any change to the spans and the next question.
void coverage_finish(Coverage *coverage);

// Instead of adding a span: for bursts that come in order and apart, and then coverage_index().
static inline void coverage_add_burst(Coverage *coverage, const Burst *burst) {
    int64_t covered = add_clamped(coverage_total(coverage), burst_busy_time(burst));
    array_add(&coverage->spans, burst->span);
    array_add(&coverage->covered_through, covered);
    coverage->porous |= burst->idle_ns > 0;
}

void coverage_index(Coverage *coverage);

// How many spans start before the time.
size_t coverage_started_before(const Coverage *coverage, int64_t time);

int64_t coverage_within(const Coverage *coverage, Span window);
void coverage_free(Coverage *coverage);
