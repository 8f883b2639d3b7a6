// A stretch of time, in nanoseconds.
#pragma once

#include "base/array.h"
#include "base/range.h"

typedef struct {
    int64_t start;
    int64_t end;
} Span;

typedef Array(Span) Spans;

// Times beyond 2^60 ns, 36 years, are cut there, so that no sum of covered time can overflow.
static inline Span span_of(int64_t start, int64_t duration) {
    const int64_t limit = INT64_C(1) << 60;
    start = larger(-limit, smaller(start, limit));
    return (Span){start, start + larger(0, smaller(duration, limit))};
}

// A span from a file, which may hold anything, within the limits of span_of().
static inline Span span_made_sound(Span span) {
    int64_t start = span_of(span.start, 0).start;
    return span_of(start, add_clamped(span.end, -start));
}

static inline bool spans_meet(Span left, Span right) {
    return left.start <= right.end && left.end >= right.start;
}
