// A process's counters, and the memory that they tell of. Fixed in size; zero is new. For the
// recorder's thread.
//
// Where several devices give one name, the gauge follows the one that reads highest.
#pragma once

#include "hud/figures.h"
#include "record/recording.h"

// The latest row of each of the figures' counters.
typedef struct {
    CounterRow latest[MAX_WATCHED_COUNTERS];
} Gauges;

// Also plots it, in columns of that length.
void gauges_add(Gauges *gauges, const CounterRow *row, const Recording *recording,
                int64_t column_ns, Figures *figures);

// Carries each plot on to the figures' last column, since a level is written only when it changes.
void gauges_hold(const Gauges *gauges, Figures *figures);

void gauges_summarise(const Gauges *gauges, Figures *figures);
