#include "base/span.h"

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
