#include "model/spans.h"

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
    coverage->covered_before = allocate(spans->count + 1, sizeof(int64_t));

    for (size_t index = 0; index < spans->count; index++) {
        Span span = spans->items[index];
        coverage->covered_before[index + 1] =
            coverage->covered_before[index] + (span.end - span.start);
    }
}

Coverage coverage_of_bursts(const Bursts *bursts) {
    Coverage coverage = {.covered_before = allocate(bursts->count + 1, sizeof(int64_t))};
    array_reserve(&coverage.spans, bursts->count);

    int64_t covered = 0;
    array_each (burst, bursts) {
        covered = add_clamped(covered, burst_busy_time(burst));
        array_add(&coverage.spans, burst->span);
        coverage.covered_before[coverage.spans.count] = covered;
        coverage.porous |= burst->idle_ns > 0;
    }
    return coverage;
}

int64_t coverage_total(const Coverage *coverage) {
    return coverage->spans.count ? coverage->covered_before[coverage->spans.count] : 0;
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
    int64_t before = coverage->covered_before[started - 1];
    int64_t busy = coverage->covered_before[started] - before;
    int64_t length = last.end - last.start;
    int64_t elapsed = smaller(last.end, time) - last.start;
    if (elapsed == length || busy == length) {
        return before + smaller(elapsed, busy);
    }
    return before + (int64_t)((double)busy * (double)elapsed / (double)length);
}

int64_t coverage_within(const Coverage *coverage, Span window) {
    return covered_until(coverage, window.end) - covered_until(coverage, window.start);
}

void coverage_free(Coverage *coverage) {
    array_free(&coverage->spans);
    free(coverage->covered_before);
    coverage->covered_before = NULL;
}
