// A weighted mean of figures that may be missing. Zero is an empty one.
#pragma once

#include "analysis/report.h"
#include "base/range.h"

#include <math.h>

typedef struct {
    double sum;
    double weight;
} Mean;

// `value` may be a REAL column's NULL, which division keeps, or not finite.
static inline void mean_add(Mean *mean, double value, int64_t weight) {
    if (isfinite(value) && !signbit(value) && weight > 0) {
        mean->sum += value * (double)weight;
        mean->weight += (double)weight;
    }
}

static inline Cell mean_cell(Mean mean) {
    return real_cell(mean.weight > 0 ? mean.sum / mean.weight : NAN);
}

// For sums that start as MISSING, and stay so until something is known.
static inline void add_known(int64_t *sum, int64_t value) {
    if (value != MISSING) {
        *sum = *sum == MISSING ? value : add_clamped(*sum, value);
    }
}
