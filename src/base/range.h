// An inclusive range of numbers. Zero is no limit at all.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool limited;
    int64_t first;
    int64_t last;
} Range;

static inline Range range_of(int64_t first, int64_t last) {
    return (Range){.limited = true, .first = first, .last = last};
}

static inline bool range_meets(Range range, int64_t first, int64_t last) {
    return !range.limited || (first <= range.last && last >= range.first);
}

static inline bool range_holds(Range range, int64_t value) {
    return range_meets(range, value, value);
}

static inline int64_t smaller(int64_t left, int64_t right) {
    return left < right ? left : right;
}

static inline int64_t larger(int64_t left, int64_t right) {
    return left > right ? left : right;
}

// Sums of values from a file, which may hold anything, stop at the type's ends.
static inline int64_t add_clamped(int64_t left, int64_t right) {
    int64_t sum;
    if (__builtin_add_overflow(left, right, &sum)) {
        return right > 0 ? INT64_MAX : -INT64_MAX;
    }
    return sum;
}
