#include "record/hud/gauges.h"

#include "base/clock.h"

#include <math.h>
#include <stdio.h>

// A sample that comes late outweighs what was held in its place.
#define WEIGHT_OF_HELD 1e-6

static void copy_text(char *field, size_t size, const Recording *recording, Text text) {
    snprintf(field, size, "%s", text ? recording_text(recording, text) : "");
}

static bool takes_over(const CounterRow *row, const CounterRow *latest) {
    return (row->device == latest->device && row->gpu == latest->gpu) ||
           row->value > latest->value || row->time_ns - latest->time_ns > SECOND;
}

void gauges_add(Gauges *gauges, const CounterRow *row, const Recording *recording,
                int64_t column_ns, Figures *figures) {
    size_t index = 0;
    while (index < figures->counter_count && gauges->latest[index].name != row->name) {
        index++;
    }
    if (index == MAX_WATCHED_COUNTERS) {
        return;
    }

    CounterFigure *counter = &figures->counters[index];
    if (index == figures->counter_count) {
        figures->counter_count++;
        copy_text(counter->name, sizeof counter->name, recording, row->name);
        copy_text(counter->unit, sizeof counter->unit, recording, row->unit);
        counter->value = row->value;
    } else if (!takes_over(row, &gauges->latest[index])) {
        return;
    }

    gauges->latest[index] = *row;
    series_blend(&counter->series, row->time_ns / column_ns, row->value, 1);
}

void gauges_hold(const Gauges *gauges, Figures *figures) {
    for (size_t index = 0; index < figures->counter_count; index++) {
        Series *series = &figures->counters[index].series;
        if (series->newest < figures->last_column) {
            series_blend(series, figures->last_column, gauges->latest[index].value, WEIGHT_OF_HELD);
        }
    }
}

static double value_or(const Figures *figures, const char *name, double otherwise) {
    for (size_t index = 0; index < figures->counter_count; index++) {
        if (strcmp(figures->counters[index].name, name) == 0) {
            return figures->counters[index].value;
        }
    }
    return otherwise;
}

// The driver's own account is preferred to our sum of allocations.
void gauges_summarise(const Gauges *gauges, Figures *figures) {
    for (size_t index = 0; index < figures->counter_count; index++) {
        figures->counters[index].value = gauges->latest[index].value;
    }

    figures->memory_bytes = value_or(figures, "memory_usage", value_or(figures, "gpu_memory", NAN));
    figures->budget_bytes = value_or(figures, "memory_budget", NAN);
}
