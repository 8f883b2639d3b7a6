#include "hud/series.h"

#include "base/range.h"

#include <math.h>

static bool holds(const Series *series, int64_t column) {
    return column >= 0 && column <= series->newest && column > series->newest - PLOT_COLUMNS;
}

// False for a column that is forgotten already.
static bool reach(Series *series, int64_t column) {
    for (int64_t next = larger(series->newest, column - PLOT_COLUMNS) + 1; next <= column; next++) {
        series->weights[next % PLOT_COLUMNS] = 0;
        series->newest = next;
    }
    return holds(series, column);
}

void series_raise(Series *series, int64_t column, double value) {
    if (reach(series, column) && !(series_at(series, column) >= value)) {
        series->values[column % PLOT_COLUMNS] = (float)value;
        series->weights[column % PLOT_COLUMNS] = 1;
    }
}

void series_blend(Series *series, int64_t column, double value, double weight) {
    if (weight > 0 && reach(series, column)) {
        float *mean = &series->values[column % PLOT_COLUMNS];
        float *total = &series->weights[column % PLOT_COLUMNS];
        *mean = (float)(*total > 0 ? *mean + (value - *mean) * weight / (*total + weight) : value);
        *total += (float)weight;
    }
}

double series_at(const Series *series, int64_t column) {
    bool known = holds(series, column) && series->weights[column % PLOT_COLUMNS] > 0;
    return known ? series->values[column % PLOT_COLUMNS] : NAN;
}
