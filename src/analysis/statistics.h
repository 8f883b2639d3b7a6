// The spread of a set of durations. Safe from any thread.
#pragma once

#include "base/array.h"

#include <stdint.h>

typedef Array(int64_t) Durations;

void durations_sort(Durations *durations);

// The median of durations in any order, which it frees; MISSING for none.
int64_t take_median(Durations *durations);

// These take sorted durations, and give MISSING for none.

// The value at rank ceil(fraction * count), counting from 1.
int64_t percentile(const Durations *sorted, double fraction);

// The middle value, or the mean of the middle two.
int64_t median(const Durations *sorted);

// The mean of the longest `fraction` of them, and at least of the longest one. 1 is the plain mean.
int64_t mean_of_longest(const Durations *sorted, double fraction);
