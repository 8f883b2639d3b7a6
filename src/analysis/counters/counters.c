// Each counter's aggregate over a range, and in each of its frames.
#include "analysis/counters/frame_spans.h"
#include "analysis/counters/series.h"
#include "analysis/timeline/window.h"

// The range as each side of the program lived it.
typedef struct {
    Span cpu;
    Span gpu;
    FrameSpans frames;
} Extent;

// Frames stand for the range only if they were asked for. A time is taken as it is.
static Extent find_extent(const Question *question, const Selection *selection) {
    bool by_frames = argument_text(question->arguments, "frames");
    Extent extent = {0};
    if (by_frames || argument_text(question->arguments, "per-frame")) {
        extent.frames = find_frame_spans(selection);
    }

    Range times = {0};
    argument_times(question->arguments, &times, question->error);
    if (!by_frames) {
        extent.cpu = extent.gpu = times.limited ? span_of(times.first, times.last - times.first)
                                                : whole_run(question->model);
        return extent;
    }

    array_each (frame, &extent.frames) {
        extent.cpu = span_extended(extent.cpu, frame->cpu);
        extent.gpu = span_extended(extent.gpu, frame->gpu);
    }
    return extent;
}

// A frame without timed work, as from another tool's log, has only the CPU's time to go by.
static Span side_of(const Series *series, Span cpu, Span gpu) {
    return is_gpu_series(series) && !span_is_empty(gpu) ? gpu : cpu;
}

static void list_aggregates(const Question *question, const SeriesList *list,
                            const Extent *extent) {
    static const Column columns[] = {
        SERIES_COLUMNS,
        {"mean", NULL, UNIT_REAL},
        {"min", NULL, UNIT_REAL},
        {"max", NULL, UNIT_REAL},
        {"total", NULL, UNIT_REAL},
        {"mean_text", "Mean", UNIT_TEXT},
        {"min_text", "Least", UNIT_TEXT},
        {"max_text", "Most", UNIT_TEXT},
        {"total_text", "Total", UNIT_TEXT},
        {"samples", "Samples", UNIT_COUNT},
        {0},
    };
    Report *report = question->report;
    Table *table = report_add_table(report, &(Table){.key = "counters", .columns = columns});

    array_each (series, list) {
        const char *unit = series->unit;
        Measure measure = series_measure(series, side_of(series, extent->cpu, extent->gpu));
        if (measure.count) {
            table_add(table, SERIES_CELLS(question->model, series), real_cell(measure.mean),
                      real_cell(measure.least), real_cell(measure.most), real_cell(measure.total),
                      quantity_cell(report, measure.mean, unit),
                      quantity_cell(report, measure.least, unit),
                      quantity_cell(report, measure.most, unit),
                      total_cell(report, measure.total, unit), integer_cell(measure.count));
        }
    }
    if (table->row_count == 0) {
        report_note(report, "No counter has a sample here. `strobo doctor` lists the counters.");
    }
}

static void list_frames(const Question *question, const SeriesList *list, const Extent *extent) {
    static const Column columns[] = {
        {"frame_number", "Frame", UNIT_PLAIN},
        SERIES_COLUMNS,
        {"mean", NULL, UNIT_REAL},
        {"total", NULL, UNIT_REAL},
        {"mean_text", "Mean", UNIT_TEXT},
        {"total_text", "Total", UNIT_TEXT},
        {0},
    };
    Report *report = question->report;
    Table *table = report_add_table(
        report, &(Table){.key = "frames", .title = "In each frame", .columns = columns});

    size_t count = table_limit(table, extent->frames.count * list->count, question->limit);
    array_each (frame, &extent->frames) {
        for (size_t index = 0; index < list->count && table->row_count < count; index++) {
            const Series *series = &list->items[index];
            Measure measure = series_measure(series, side_of(series, frame->cpu, frame->gpu));
            table_add(table, integer_cell(frame->number), SERIES_CELLS(question->model, series),
                      real_cell(measure.mean), real_cell(measure.total),
                      quantity_cell(report, measure.mean, series->unit),
                      total_cell(report, measure.total, series->unit));
        }
    }
}

static bool list_counters(const Question *question, Selection *selection) {
    Extent extent = find_extent(question, selection);
    Span all = span_extended(extent.cpu, extent.gpu);
    array_each (frame, &extent.frames) {
        all = span_extended(all, span_extended(frame->cpu, frame->gpu));
    }

    SeriesList list = series_gather(question, selection->process, all);
    list_aggregates(question, &list, &extent);
    if (argument_text(question->arguments, "per-frame")) {
        list_frames(question, &list, &extent);
    }
    series_list_free(&list);
    array_free(&extent.frames);
    return true;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, list_counters);
}

const View counters_view = {
    .name = "counters",
    .summary = "each counter's mean and extremes, in all or frame by frame",
    .options = (const Option[]){COUNTER_OPTION,
                                {.name = "per-frame", .help = "also list each frame's values"},
                                {0}},
    .answer = answer,
};
