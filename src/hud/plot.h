// A series as a line over a shaded area. One thread at a time.
#pragma once

#include "hud/series.h"
#include "hud/sketch.h"

typedef struct {
    const Series *series;
    int64_t last_column;
    double ceiling; // the value at the top
    Box box;
    int thickness;
    Ink ink;
} Plot;

// A round number that the plotted values do not exceed: 1, 2 or 5 times a power of ten, or else a
// power of two.
double plot_ceiling(const Series *series, int64_t last_column, bool is_binary);

void sketch_plot(Sketch *sketch, const Plot *plot);
