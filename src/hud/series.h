// A quantity over the recent past, a value for each column of a plot. Zero is empty.
//
// Columns are numbered from the start of the run. Older ones are forgotten as newer ones come.
#pragma once

#include <stdint.h>

enum {
    PLOT_COLUMNS = 120
};

typedef struct {
    int64_t newest;
    float values[PLOT_COLUMNS];
    float weights[PLOT_COLUMNS]; // 0 where there is no value
} Series;

// The column keeps the greatest value that it is given.
void series_raise(Series *series, int64_t column, double value);

// The column keeps the weighted mean of those that it is given.
void series_blend(Series *series, int64_t column, double value, double weight);

// NAN where there is none.
double series_at(const Series *series, int64_t column);
