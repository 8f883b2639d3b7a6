// The mean of measurements that follow one another, and how far it can be trusted.
// Safe from any thread.
#pragma once

#include "base/array.h"

#include <stdbool.h>

enum {
    LEAST_SAMPLES = 20
};

typedef Array(double) Values;

void values_sort(Values *values);

typedef struct {
    double mean;
    double variance; // of the mean
    int freedom;     // the variance's degrees of freedom; 0 if there are too few samples for one
} Estimate;

// Leaves out a slow start, and allows for neighbours being alike. With `tame_spikes`, the highest
// twentieth of the values count as the next highest. Overwrites the values.
Estimate estimate_mean(double *values, size_t count, bool tame_spikes);

// The value that Student's t exceeds with the probability `tail`, which is below a half.
double student_quantile(double tail, int freedom);
