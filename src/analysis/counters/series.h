// The samples of each counter, and what they come to over a stretch of time.
#pragma once

#include "analysis/view.h"
#include "model/spans.h"

#define COUNTER_OPTION \
    { .name = "counter", .value = "NAMES", .help = "only these counters, with commas between them" }

typedef struct {
    Span span;     // a level holds until the next sample
    int64_t reach; // the latest end of this sample and those before it
    double value;
} Reading;

typedef struct {
    CounterRow identity; // its process, device, gpu, name and unit
    const char *name;
    const char *unit;
    bool is_level;
    Array(Reading) readings; // by their starts
} Series;

typedef Array(Series) SeriesList;

// The counters that the question's --counter allows, by name, with what is needed to measure them
// within `span`. A `process` other than 0 leaves out those of other processes.
SeriesList series_gather(const Question *question, Id process, Span span);
void series_list_free(SeriesList *list);

// As against those of the CPU's side, which is some frames ahead.
static inline bool is_gpu_series(const Series *series) {
    return series->identity.device || series->identity.gpu;
}

typedef struct {
    int64_t count; // of the samples that reach into the stretch; if 0, the rest is not a number
    Span extent;   // of those, within the stretch
    double mean;   // weighted by time
    double least;
    double most;
    double total; // only for a rate: a unit that ends with "/s"
} Measure;

Measure series_measure(const Series *series, Span span);

// The columns that tell one counter from another, and their cells.
#define SERIES_COLUMNS                                                                        \
    {"name", "Counter", UNIT_TEXT}, {"unit", NULL, UNIT_TEXT}, {"process", NULL, UNIT_PLAIN}, \
        {"device", NULL, UNIT_PLAIN}, {                                                       \
        "of", "Of", UNIT_TEXT                                                                 \
    }
#define SERIES_CELLS(model, series)                                                            \
    text_cell((series)->name), text_cell((series)->unit), id_cell((series)->identity.process), \
        id_cell((series)->identity.device), text_cell(series_owner(model, series))

// The name of its GPU, device or process, or NULL.
const char *series_owner(Model *model, const Series *series);

// A value with its unit, as people read it; null for what is not a number.
Cell quantity_cell(Report *report, double value, const char *unit);

// The same for what a rate adds up to.
Cell total_cell(Report *report, double total, const char *unit);
