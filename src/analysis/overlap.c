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
    CoverageWalk walks[] = {{.coverage = sparse}, {.coverage = dense}};
    return overlap_within(&walks[0], &walks[1], window).by_both;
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
