#include "model/spans.h"

#include "trace/digest/pieces.h"

static size_t cell_of(const Coverage *coverage, int64_t time) {
    return (size_t)((time - coverage->spans.items[0].start) >> coverage->cell_shift);
}

// With about as many cells as spans, a search has only a step or two left to take.
void coverage_index(Coverage *coverage) {
    const Spans *spans = &coverage->spans;
    if (spans->count == 0) {
        return;
    }
    int64_t last = array_last(spans)->start;
    coverage->cell_shift = cell_shift(last - spans->items[0].start, (int64_t)spans->count);
    size_t cells = cell_of(coverage, last) + 2;
    free(coverage->started_before);
    coverage->started_before = allocate(cells, sizeof *coverage->started_before);

    array_each (span, spans) {
        coverage->started_before[cell_of(coverage, span->start) + 1]++;
    }
    for (size_t cell = 1; cell < cells; cell++) {
        coverage->started_before[cell] += coverage->started_before[cell - 1];
    }
}

void coverage_finish(Coverage *coverage) {
    Spans *spans = &coverage->spans;
    spans->count = merge_spans(spans->items, spans->count);
    coverage->covered_through.count = 0;
    coverage_expect(coverage, spans->count);

    int64_t covered = 0;
    array_each (span, spans) {
        covered += span->end - span->start;
        array_add(&coverage->covered_through, covered);
    }
    coverage_index(coverage);
}

size_t coverage_started_before(const Coverage *coverage, int64_t time) {
    const Spans *spans = &coverage->spans;
    if (spans->count == 0 || time <= spans->items[0].start) {
        return 0;
    }
    if (time > array_last(spans)->start) {
        return spans->count;
    }

    size_t started = coverage->started_before[cell_of(coverage, time)];
    size_t beyond = coverage->started_before[cell_of(coverage, time) + 1];
    while (started < beyond) {
        size_t middle = started + (beyond - started) / 2;
        if (spans->items[middle].start < time) {
            started = middle + 1;
        } else {
            beyond = middle;
        }
    }
    return started;
}

int64_t coverage_within(const Coverage *coverage, Span window) {
    return coverage_walk_within(&(CoverageWalk){.coverage = coverage}, window);
}

void coverage_expect(Coverage *coverage, size_t spans) {
    array_expect(&coverage->spans, spans);
    array_expect(&coverage->covered_through, spans);
}

void coverage_free(Coverage *coverage) {
    array_free(&coverage->spans);
    array_free(&coverage->covered_through);
    free(coverage->started_before);
    *coverage = (Coverage){0};
}
