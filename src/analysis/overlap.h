// Where stretches of time lie over each other. Safe from any thread.
#pragma once

#include "model/spans.h"

// Among spans that are in order and apart, the place of the first that ends after a time.
size_t first_span_after(const Spans *spans, int64_t time);

typedef struct {
    int64_t by_sparse;
    int64_t by_both;
} Overlap;

// The time in a window that the first covers, which must not be porous, and that both do.
static inline Overlap overlap_within(CoverageWalk *sparse, CoverageWalk *dense, Span window) {
    const Spans *spans = &sparse->coverage->spans;
    Overlap overlap = {0};
    size_t started = coverage_walk_to(sparse, window.start);
    for (size_t index = started - (started && spans->items[started - 1].end > window.start);
         index < spans->count && spans->items[index].start < window.end; index++) {
        Span inside = span_within(spans->items[index], window);
        overlap.by_sparse += span_length(inside);
        overlap.by_both += coverage_walk_within(dense, inside);
    }
    return overlap;
}

// The time in a window that both cover. Quickest with the sparser one first.
int64_t covered_by_both(const Coverage *sparse, const Coverage *dense, Span window);

// The time that at least two of the spans cover. Reorders them.
Coverage covered_twice(Spans *spans);
