#include "analysis/overlap.h"

#include "base/range.h"

size_t first_span_after(const Spans *spans, int64_t time) {
    size_t first = 0;
    size_t beyond = spans->count;
    while (first < beyond) {
        size_t middle = first + (beyond - first) / 2;
        if (spans->items[middle].end <= time) {
            first = middle + 1;
        } else {
            beyond = middle;
        }
    }
    return first;
}

int64_t covered_by_both(const Coverage *sparse, const Coverage *dense, Span window) {
    const Spans *spans = &sparse->spans;
    int64_t total = 0;
    size_t started = coverage_started_before(sparse, window.start);
    for (size_t index = started - (started && spans->items[started - 1].end > window.start);
         index < spans->count && spans->items[index].start < window.end; index++) {
        total += coverage_within(dense, span_within(spans->items[index], window));
    }
    return total;
}

static int by_start(const void *left, const void *right) {
    return ORDER(((const Span *)left)->start, ((const Span *)right)->start);
}

Coverage covered_twice(Spans *spans) {
    array_sort(spans, by_start);

    Coverage twice = {0};
    int64_t reached = INT64_MIN;
    array_each (span, spans) {
        if (span->start < reached) {
            array_add(&twice.spans, (Span){span->start, smaller(span->end, reached)});
        }
        reached = larger(reached, span->end);
    }
    coverage_finish(&twice);
    return twice;
}
