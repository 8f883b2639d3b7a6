// The order of measured times, for the benchmarks' programs.
#pragma once

#include "base/array.h"
#include "base/clock.h"

#include <stdlib.h>

static inline int by_time(const void *left, const void *right) {
    return ORDER(*(const int64_t *)left, *(const int64_t *)right);
}

// Sorts the times, and gives the one that `share` of them lie below.
static inline double time_at_share(int64_t *times, size_t count, double share) {
    qsort(times, count, sizeof *times, by_time);
    size_t place = (size_t)(share * (double)count);
    return (double)times[place];
}

static inline double median_time(int64_t *times, size_t count) {
    return time_at_share(times, count, 0.5);
}
