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

// The first of 1, 2, 5, 10, 20… times a power of ten that the plotted values do not exceed.
double plot_ceiling(const Series *series, int64_t last_column);

void sketch_plot(Sketch *sketch, const Plot *plot);
