// A stretch of time, in nanoseconds. Safe from any thread.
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

static inline int64_t span_length(Span span) {
    return span.end - span.start;
}

static inline bool span_is_empty(Span span) {
    return span.end <= span.start;
}

// The part of a span that lies in a window; empty if none does.
static inline Span span_within(Span span, Span window) {
    int64_t start = larger(span.start, window.start);
    return (Span){start, larger(start, smaller(span.end, window.end))};
}

// From the earlier start to the later end, even if one of the two is empty.
static inline Span span_around(Span left, Span right) {
    return (Span){smaller(left.start, right.start), larger(left.end, right.end)};
}

// The same, but an empty one counts for nothing.
static inline Span span_extended(Span span, Span more) {
    if (span_is_empty(span)) {
        return more;
    }
    return span_is_empty(more) ? span : span_around(span, more);
}

// Sorts the spans and joins those that touch, in place. Returns how many are left.
size_t merge_spans(Span *spans, size_t count);
