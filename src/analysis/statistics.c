#include "analysis/statistics.h"

#include "base/range.h"
#include "wire/schema.h"

#include <math.h>

static int by_value(const void *left, const void *right) {
    return ORDER(*(const int64_t *)left, *(const int64_t *)right);
}

void durations_sort(Durations *durations) {
    array_sort(durations, by_value);
}

// The allowance keeps 0.99 * 100 from rounding up to 100.
static size_t rank_of(size_t count, double fraction) {
    int64_t rank = (int64_t)ceil(fraction * (double)count - 1e-9);
    return (size_t)larger(1, smaller(rank, (int64_t)count));
}

int64_t percentile(const Durations *sorted, double fraction) {
    return sorted->count ? sorted->items[rank_of(sorted->count, fraction) - 1] : MISSING;
}

int64_t median(const Durations *sorted) {
    if (sorted->count == 0) {
        return MISSING;
    }
    return add_clamped(sorted->items[(sorted->count - 1) / 2], sorted->items[sorted->count / 2]) /
           2;
}

int64_t take_median(Durations *durations) {
    durations_sort(durations);
    int64_t middle = median(durations);
    array_free(durations);
    return middle;
}

int64_t mean_of_longest(const Durations *sorted, double fraction) {
    if (sorted->count == 0) {
        return MISSING;
    }

    size_t count = rank_of(sorted->count, fraction);
    int64_t sum = 0;
    for (size_t index = sorted->count - count; index < sorted->count; index++) {
        sum = add_clamped(sum, sorted->items[index]);
    }
    return add_clamped(sum, (int64_t)count / 2) / (int64_t)count;
}
