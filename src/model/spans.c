#include "model/spans.h"

#include "base/range.h"

Span span_of(int64_t start, int64_t duration) {
    const int64_t limit = INT64_C(1) << 60;
    start = larger(-limit, smaller(start, limit));
    return (Span){start, start + larger(0, smaller(duration, limit))};
}

static int by_start(const void *left, const void *right) {
    return ORDER(((const Span *)left)->start, ((const Span *)right)->start);
}

static bool are_in_order(const Span *spans, size_t count) {
    for (size_t index = 1; index < count; index++) {
        if (spans[index].start < spans[index - 1].start) {
            return false;
        }
    }
    return true;
}

size_t merge_spans(Span *spans, size_t count) {
    if (count < 2) {
        return count;
    }
    if (!are_in_order(spans, count)) {
        qsort(spans, count, sizeof *spans, by_start);
    }

    Span *last = spans;
    for (const Span *span = spans + 1; span < spans + count; span++) {
        if (span->start <= last->end) {
            last->end = larger(last->end, span->end);
        } else {
            *++last = *span;
        }
    }
    return (size_t)(last - spans) + 1;
}

int64_t busy_time(Span *spans, size_t count) {
    count = merge_spans(spans, count);

    int64_t total = 0;
    for (size_t index = 0; index < count; index++) {
        total += spans[index].end - spans[index].start;
    }
    return total;
}

void coverage_finish(Coverage *coverage) {
    Spans *spans = &coverage->spans;
    spans->count = merge_spans(spans->items, spans->count);
    coverage->covered_before = allocate(spans->count, sizeof(int64_t));

    for (size_t index = 1; index < spans->count; index++) {
        Span previous = spans->items[index - 1];
        coverage->covered_before[index] =
            coverage->covered_before[index - 1] + (previous.end - previous.start);
    }
}

static int64_t covered_until(const Coverage *coverage, int64_t time) {
    size_t started = 0;
    size_t beyond = coverage->spans.count;
    while (started < beyond) {
        size_t middle = started + (beyond - started) / 2;
        if (coverage->spans.items[middle].start < time) {
            started = middle + 1;
        } else {
            beyond = middle;
        }
    }
    if (started == 0) {
        return 0;
    }

    Span last = coverage->spans.items[started - 1];
    return coverage->covered_before[started - 1] + (smaller(last.end, time) - last.start);
}

int64_t coverage_within(const Coverage *coverage, Span window) {
    return covered_until(coverage, window.end) - covered_until(coverage, window.start);
}

void coverage_free(Coverage *coverage) {
    array_free(&coverage->spans);
    free(coverage->covered_before);
    coverage->covered_before = NULL;
}
