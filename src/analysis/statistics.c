#include "analysis/statistics.h"

#include "base/range.h"
#include "wire/schema.h"

#include <math.h>

static int by_value(const void *left, const void *right) {
    return ORDER(*(const int64_t *)left, *(const int64_t *)right);
}

enum {
    FEWEST_TO_SORT_BY_DIGITS = 4096,
    DIGIT_BITS = 11,
    DIGITS = 1 << DIGIT_BITS,
};

static size_t digit_of(int64_t value, int64_t least, int shift) {
    return ((uint64_t)value - (uint64_t)least) >> shift & (DIGITS - 1);
}

static void sort_by_digit(const Durations *from, int64_t *to, int64_t least, int shift) {
    size_t places[DIGITS + 1] = {0};
    array_each (value, from) {
        places[digit_of(*value, least, shift) + 1]++;
    }
    for (size_t digit = 1; digit < DIGITS; digit++) {
        places[digit] += places[digit - 1];
    }
    array_each (value, from) {
        to[places[digit_of(*value, least, shift)]++] = *value;
    }
}

// For hours of frames, this is much quicker than comparing them.
static void sort_by_digits(Durations *durations) {
    Range values = range_of(INT64_MAX, INT64_MIN);
    array_each (value, durations) {
        values = range_of(smaller(values.first, *value), larger(values.last, *value));
    }

    uint64_t spread = (uint64_t)values.last - (uint64_t)values.first;
    int64_t *sorted = allocate(durations->count, sizeof *sorted);
    for (int shift = 0; shift < 64 && spread >> shift; shift += DIGIT_BITS) {
        sort_by_digit(durations, sorted, values.first, shift);
        memcpy(durations->items, sorted, durations->count * sizeof *sorted);
    }
    free(sorted);
}

void durations_sort(Durations *durations) {
    if (durations->count < FEWEST_TO_SORT_BY_DIGITS) {
        array_sort(durations, by_value);
    } else {
        sort_by_digits(durations);
    }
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
