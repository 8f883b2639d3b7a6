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

// Makes room for so many spans.
void coverage_expect(Coverage *coverage, size_t spans);

// Asks a coverage about one time after another. Any order works; rising is quickest.
typedef struct {
    const Coverage *coverage;
    size_t started; // before the last time
} CoverageWalk;

// As coverage_started_before().
static inline size_t coverage_walk_to(CoverageWalk *walk, int64_t time) {
    const Spans *spans = &walk->coverage->spans;
    size_t started = walk->started;
    started += started < spans->count && spans->items[started].start < time;

    bool found = (started == 0 || spans->items[started - 1].start < time) &&
                 (started == spans->count || spans->items[started].start >= time);
    return walk->started = found ? started : coverage_started_before(walk->coverage, time);
}

static inline int64_t coverage_walk_until(CoverageWalk *walk, int64_t time) {
    const Coverage *coverage = walk->coverage;
    size_t started = coverage_walk_to(walk, time);
    if (started == 0) {
        return 0;
    }

    Span last = coverage->spans.items[started - 1];
    int64_t through = coverage->covered_through.items[started - 1];
    if (time >= last.end || !coverage->porous) {
        return through - larger(last.end - time, 0);
    }

    int64_t before = started > 1 ? coverage->covered_through.items[started - 2] : 0;
    int64_t busy = through - before;
    int64_t elapsed = time - last.start;
    if (busy == span_length(last)) {
        return before + elapsed;
    }
    return before + (int64_t)((double)busy * (double)elapsed / (double)span_length(last));
}

static inline int64_t coverage_walk_within(CoverageWalk *walk, Span window) {
    int64_t before = coverage_walk_until(walk, window.start);
    return coverage_walk_until(walk, window.end) - before;
}
