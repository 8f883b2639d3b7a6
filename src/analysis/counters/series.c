#include "analysis/counters/series.h"

#include "analysis/timeline/window.h"
#include "base/clock.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/parse.h"
#include "base/units.h"
#include "model/cursor.h"

#include <math.h>

// A level may have been set long before a stretch. With more samples than this, it is looked for
// only so far back, which the recorder's own repeats never exceed.
#define FEW_SAMPLES 500000
#define LOOK_BACK (2 * SECOND)

static bool is_listed(const char *names, const char *name) {
    size_t length = strlen(name);
    for (const char *item = names; item; item = strchr(item, ','), item += item != NULL) {
        if (strncmp(item, name, length) == 0 && (item[length] == ',' || !item[length])) {
            return true;
        }
    }
    return false;
}

static Series *series_for(SeriesList *list, Map *places, Model *model, const CounterRow *row) {
    const int64_t identity[] = {row->process, row->device, row->gpu, row->name, row->unit};
    uint64_t key = hash_bytes(identity, sizeof identity);
    size_t place = map_get(places, key);
    if (!place) {
        array_add(list, (Series){.identity = *row,
                                 .name = model_text(model, row->name),
                                 .unit = model_text(model, row->unit),
                                 .is_level = row->duration_ns <= 0});
        place = list->count;
        map_put(places, key, place);
    }
    return &list->items[place - 1];
}

static int by_start(const void *left, const void *right) {
    return ORDER(((const Reading *)left)->span.start, ((const Reading *)right)->span.start);
}

static void sort_readings(Series *series) {
    for (size_t index = 1; index < series->readings.count; index++) {
        if (by_start(&series->readings.items[index - 1], &series->readings.items[index]) > 0) {
            array_sort(&series->readings, by_start);
            return;
        }
    }
}

// The last level holds until its device, its process or the run ends.
static int64_t end_of_series(Model *model, const Series *series, int64_t run_end_ns) {
    const DeviceRow *device = model_find(model, DeviceRow, series->identity.device);
    const ProcessRow *process = model_find(model, ProcessRow, series->identity.process);
    if (device && device->end_ns != MISSING) {
        return smaller(device->end_ns, run_end_ns);
    }
    return process && process->end_ns != MISSING ? smaller(process->end_ns, run_end_ns)
                                                 : run_end_ns;
}

static void complete(Series *series, int64_t end_ns) {
    sort_readings(series);
    int64_t reach = INT64_MIN;
    array_each (reading, &series->readings) {
        bool is_last = reading == array_last(&series->readings);
        if (series->is_level) {
            reading->span.end = is_last ? end_ns : reading[1].span.start;
        }
        reading->span.end = larger(reading->span.end, reading->span.start + 1);
        reading->reach = reach = larger(reach, reading->span.end);
    }
}

static int by_name(const void *left, const void *right) {
    const Series *first = left;
    const Series *second = right;
    int order = strcmp(first->name, second->name);
    order = order ? order : ORDER(first->identity.process, second->identity.process);
    order = order ? order : ORDER(first->identity.device, second->identity.device);
    return order ? order : ORDER(first->identity.gpu, second->identity.gpu);
}

SeriesList series_gather(const Question *question, Id process, Span span) {
    Model *model = question->model;
    const char *names = argument_text(question->arguments, "counter");
    bool are_few = trace_count_rows(model_trace(model), TABLE_COUNTER) <= FEW_SAMPLES;
    Scan scan = {.times = range_of(are_few ? -INT64_MAX : span.start - LOOK_BACK, span.end)};

    SeriesList list = {0};
    Map places = {0};
    each_scanned (CounterRow, row, model, &scan) {
        bool is_foreign = process && row->process && row->process != process;
        bool has_value = row_get(&row->value, 0) != MISSING && isfinite(row->value);
        if (row->name && has_value && !is_foreign &&
            (!names || is_listed(names, model_text(model, row->name)))) {
            Series *series = series_for(&list, &places, model, row);
            array_add(&series->readings, (Reading){.span = span_of(row->time_ns, row->duration_ns),
                                                   .value = row->value});
        }
    }
    map_free(&places);

    int64_t run_end_ns = whole_run(model).end;
    array_each (series, &list) {
        complete(series, end_of_series(model, series, run_end_ns));
    }
    array_sort(&list, by_name);
    return list;
}

void series_list_free(SeriesList *list) {
    array_each (series, list) {
        array_free(&series->readings);
    }
    array_free(list);
}

// The place of the first reading that may go on past that time.
static size_t first_reaching(const Series *series, int64_t time_ns) {
    size_t low = 0;
    for (size_t high = series->readings.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (series->readings.items[middle].reach > time_ns) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

static bool is_rate(const char *unit) {
    return unit && strlen(unit) >= 2 && strcmp(unit + strlen(unit) - 2, "/s") == 0;
}

Measure series_measure(const Series *series, Span span) {
    Measure measure = {.extent = {span.end, span.start}, .least = NAN, .most = NAN};
    double covered_ns = 0;
    double integral = 0;

    for (size_t index = first_reaching(series, span.start);
         index < series->readings.count && series->readings.items[index].span.start < span.end;
         index++) {
        const Reading *reading = &series->readings.items[index];
        Span part = span_within(reading->span, span);
        if (!span_is_empty(part)) {
            measure.count++;
            measure.extent = span_around(measure.extent, part);
            measure.least = fmin(measure.least, reading->value);
            measure.most = fmax(measure.most, reading->value);
            covered_ns += (double)span_length(part);
            integral += (double)span_length(part) * reading->value;
        }
    }

    measure.mean = measure.count ? integral / covered_ns : NAN;
    measure.total = measure.count && is_rate(series->unit) ? integral / SECOND : NAN;
    return measure;
}

const char *series_owner(Model *model, const Series *series) {
    const DeviceRow *device = model_find(model, DeviceRow, series->identity.device);
    const ProcessRow *process = model_find(model, ProcessRow, series->identity.process);
    Text name = device ? device->name : process ? process->name : 0;
    return model_text(model, series->identity.gpu ? series->identity.gpu : name);
}

// Beyond this a value has no whole number to be shown as.
#define LARGEST_WHOLE 1e18

Cell quantity_cell(Report *report, double value, const char *unit) {
    if (!isfinite(value)) {
        return text_cell(NULL);
    }

    Arena *arena = &report->arena;
    unit = unit ? unit : "";
    double size = fabs(value);
    if (size < LARGEST_WHOLE && starts_with(unit, "bytes")) {
        return text_cell(
            arena_format(arena, "%s%s", format_bytes(llround(value)).text, unit + strlen("bytes")));
    }
    if (size < LARGEST_WHOLE && strcmp(unit, "ns") == 0) {
        return text_cell(arena_format(arena, "%s", format_duration(llround(value)).text));
    }

    const char *gap = *unit && !strchr("%/", *unit) ? " " : "";
    if (size >= 999.5 && size < LARGEST_WHOLE) {
        return text_cell(
            arena_format(arena, "%s%s%s", format_count(llround(value)).text, gap, unit));
    }
    return text_cell(arena_format(arena, "%.3g%s%s", value, gap, unit));
}

Cell total_cell(Report *report, double total, const char *unit) {
    const char *summed = is_rate(unit) ? arena_copy(&report->arena, unit, strlen(unit) - 2) : NULL;
    return quantity_cell(report, total, summed);
}
