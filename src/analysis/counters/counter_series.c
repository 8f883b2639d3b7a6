// Each counter over a stretch of time, no finer than is asked for.
#include "analysis/counters/series.h"
#include "analysis/timeline/window.h"

static const Column series_columns[] = {
    {"series", "Series", UNIT_PLAIN},
    SERIES_COLUMNS,
    {"max", NULL, UNIT_REAL},
    {"max_text", "Most", UNIT_TEXT},
    {0},
};

static const Column step_columns[] = {
    {"series", "Series", UNIT_PLAIN},
    {"start_ns", "Start", UNIT_TIME},
    {"duration_ns", "Length", UNIT_DURATION},
    {"mean", "Mean", UNIT_REAL},
    {"min", "Least", UNIT_REAL},
    {"max", "Most", UNIT_REAL},
    {"samples", "Samples", UNIT_COUNT},
    {0},
};

static void add_step(Table *steps, int64_t number, Measure measure) {
    if (measure.count) {
        Span extent = measure.extent;
        table_add(steps, integer_cell(number), integer_cell(extent.start),
                  integer_cell(extent.end - extent.start), real_cell(measure.mean),
                  real_cell(measure.least), real_cell(measure.most), integer_cell(measure.count));
    }
}

static void add_samples(Table *steps, int64_t number, const Series *series, Span span) {
    array_each (reading, &series->readings) {
        Span part = span_within(reading->span, span);
        double value = reading->value;
        add_step(steps, number, (Measure){!span_is_empty(part), part, value, value, value, 0});
    }
}

static void add_cells(Table *steps, int64_t number, const Series *series, Window window) {
    Span span = window.span;
    int64_t size = INT64_C(1) << cell_shift(span.end - span.start, window.width);
    for (int64_t start = span.start - span.start % size; start < span.end; start += size) {
        Span cell = span_within((Span){start, start + size}, span);
        add_step(steps, number, series_measure(series, cell));
    }
}

static bool answer(const Question *question) {
    Window window;
    if (!window_make(&window, question)) {
        return false;
    }

    Report *report = question->report;
    Table *table = report_add_table(report, &(Table){.key = "series", .columns = series_columns});
    Table *steps = report_add_table(report, &(Table){.key = "steps", .columns = step_columns});
    SeriesList list = series_gather(question, 0, window.span);

    array_each (series, &list) {
        int64_t number = series - list.items;
        Measure measure = series_measure(series, window.span);
        table_add(table, integer_cell(number), SERIES_CELLS(question->model, series),
                  real_cell(measure.most), quantity_cell(report, measure.most, series->unit));
        if (measure.count <= window.width) {
            add_samples(steps, number, series, window.span);
        } else {
            add_cells(steps, number, series, window);
        }
    }
    series_list_free(&list);
    return true;
}

const View counter_series_view = {
    .name = "counter_series",
    .summary = "each counter over time, as finely as asked for",
    .options = (const Option[]){WINDOW_OPTIONS, WIDTH_OPTION, COUNTER_OPTION, {0}},
    .answer = answer,
};
