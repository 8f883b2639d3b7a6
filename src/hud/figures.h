// What the HUD can show of one process. A plain value of fixed size. What is unknown is NAN.
#pragma once

#include "hud/series.h"

#include <stddef.h>

enum {
    HUD_NAME_SIZE = 64,
    MAX_SHOWN_PASSES = 12,
    MAX_WATCHED_COUNTERS = 64,
};

typedef struct {
    char name[HUD_NAME_SIZE];
    double gpu_ns; // in a frame
} PassFigure;

typedef struct {
    char name[HUD_NAME_SIZE];
    char unit[16];
    double value;
    Series series;
} CounterFigure;

// Times are means for a frame.
typedef struct {
    double frame_ns;
    double slow_frame_ns; // of the slowest 1%
    double cpu_ns;
    double gpu_ns;
    double gpu_percent;
    const char *limit; // NULL if unknown
    double memory_bytes;
    double budget_bytes;

    size_t pass_count;
    PassFigure passes[MAX_SHOWN_PASSES]; // costliest first

    int64_t last_column; // where plots end
    Series frame_times;
    Series gpu_percents;
    size_t counter_count;
    CounterFigure counters[MAX_WATCHED_COUNTERS];
} Figures;
