// A window cut into equal cells, with a sum in each for every one of a few series.
#pragma once

#include "analysis/timeline/window.h"

typedef struct {
    Span span; // whole cells, which cover the window
    int shift; // a cell is 2 to this power nanoseconds long
    size_t count;
    double *sums;
} Cells;

// They stay in place while the window pans. The caller frees `sums`.
Cells cells_make(const Window *window, size_t series_count);

// Adds `rate` for each nanosecond that the span has in a cell.
void cells_add(Cells *cells, size_t series, Span span, double rate);

static inline double cell_sum(const Cells *cells, size_t series, size_t index) {
    return cells->sums[series * cells->count + index];
}

static inline int64_t cell_length(const Cells *cells) {
    return INT64_C(1) << cells->shift;
}

static inline int64_t cell_start(const Cells *cells, size_t index) {
    return cells->span.start + (int64_t)index * cell_length(cells);
}
