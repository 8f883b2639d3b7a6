// Waves in flight over time, and the rays that they traced.
#include "analysis/occupancy/recorded.h"

#include "analysis/events/find.h"
#include "analysis/names.h"
#include "analysis/occupancy/overlays.h"
#include "analysis/occupancy/theory.h"
#include "analysis/tally.h"
#include "analysis/timeline/cells.h"

#define SPLIT_CHOICES "stage|pipeline|event|limit"

typedef enum {
    BY_STAGE,
    BY_PIPELINE,
    BY_EVENT,
    BY_LIMIT,
} Split;

enum {
    NAMED_SERIES = 8, // the busiest; the others share one more
    RAY_SERIES = NAMED_SERIES + 1,
    USUAL_WAVES = 100,
    SLIVER = 8, // as a fraction of the window
};

static const Option options[] = {
    WINDOW_OPTIONS,
    WIDTH_OPTION,
    SHADER_FILTER_OPTIONS,
    {.name = "by", .value = SPLIT_CHOICES, .help = "what tells the series apart"},
    {.name = "overlay", .value = OVERLAY_CHOICES, .help = "also list these"},
    {.name = "each", .help = "also list the waves themselves"},
    {0},
};

typedef struct {
    const Question *question;
    Split split;
    Theory theory;
    Waves waves;
    Map series; // by key plus one, the number plus one
    const char *names[NAMED_SERIES + 1];
} Chart;

static int64_t key_of(Chart *chart, const WaveRow *wave) {
    if (chart->split == BY_LIMIT) {
        const Occupancy *occupancy =
            lowest_occupancy(&chart->theory, wave->pipeline, 0, wave->stage);
        return occupancy ? occupancy->limit + 1 : 0;
    }
    return chart->split == BY_STAGE   ? wave->stage
           : chart->split == BY_EVENT ? wave->event
                                      : wave->pipeline;
}

static const char *event_in_words(Arena *arena, Model *model, Id id) {
    EventRow event = {0};
    const char *name = find_event(model, id, &event)
                           ? model_text(model, event.label ? event.label : event.name)
                           : NULL;
    return arena_format(arena, "%s %jd", name ? name : "event", (intmax_t)id);
}

static const char *name_of(const Chart *chart, int64_t key) {
    Arena *arena = &chart->question->report->arena;
    Model *model = chart->question->model;
    if (!key) {
        return "unknown";
    }

    switch (chart->split) {
    case BY_STAGE:
        return model_text(model, key);
    case BY_PIPELINE:
        return pipeline_in_words(arena, model, key);
    case BY_EVENT:
        return event_in_words(arena, model, key);
    default:
        return limit_name((Limit)(key - 1));
    }
}

static size_t series_of(Chart *chart, const WaveRow *wave) {
    uint64_t found = map_get(&chart->series, (uint64_t)key_of(chart, wave) + 1);
    return found ? found - 1 : NAMED_SERIES;
}

static void add_series(Chart *chart) {
    static const Column columns[] = {
        {"series", NULL, UNIT_PLAIN},
        {"name", "Series", UNIT_TEXT},
        {"share", "Wave time", UNIT_SHARE},
        {"basis", NULL, UNIT_TEXT},
        {0},
    };
    Table *table =
        report_add_table(chart->question->report, &(Table){.key = "series", .columns = columns});

    Tally tally = {0};
    array_each (wave, &chart->waves) {
        double time = (double)wave->row.weight * (double)wave->row.duration_ns;
        tally_add(&tally, key_of(chart, &wave->row), 0, (int64_t)fmin(time, 9e18));
    }
    tally_rank(&tally);

    int64_t whole = tally_sum(&tally).total_ns;
    int64_t rest = whole;
    const char *basis = are_estimated(&chart->waves) ? "estimated" : "sampled";
    for (size_t series = 0; series < tally.groups.count && series <= NAMED_SERIES; series++) {
        const Group *group = &tally.groups.items[series];
        bool is_named = series < NAMED_SERIES;
        chart->names[series] = is_named ? name_of(chart, group->first) : "others";
        map_put(&chart->series, (uint64_t)group->first + 1, series + 1);
        table_add(table, integer_cell((int64_t)series), text_cell(chart->names[series]),
                  share_cell(is_named ? group->total_ns : rest, whole), text_cell(basis));
        rest = add_clamped(rest, -group->total_ns);
    }
    tally_free(&tally);
}

static void add_levels(const Chart *chart, const Cells *cells) {
    static const Column columns[] = {
        {"start_ns", "Start", UNIT_TIME},  {"duration_ns", NULL, UNIT_DURATION},
        {"series", NULL, UNIT_PLAIN},      {"name", "Series", UNIT_TEXT},
        {"waves", "In flight", UNIT_REAL}, {0},
    };
    Table *table = report_add_table(
        chart->question->report,
        &(Table){.key = "levels", .title = "Waves in flight (sampled)", .columns = columns});

    for (size_t index = 0; index < cells->count; index++) {
        for (size_t series = 0; series <= NAMED_SERIES; series++) {
            double sum = cell_sum(cells, series, index);
            if (sum > 0) {
                table_add(table, integer_cell(cell_start(cells, index)),
                          integer_cell(cell_length(cells)), integer_cell((int64_t)series),
                          text_cell(chart->names[series]),
                          real_cell(sum / (double)cell_length(cells)));
            }
        }
    }
}

static void add_rays(Report *report, const Cells *cells) {
    static const Column columns[] = {
        {"start_ns", "Start", UNIT_TIME},
        {"duration_ns", NULL, UNIT_DURATION},
        {"rays", "Rays", UNIT_REAL},
        {0},
    };
    Table *table = report_add_table(
        report, &(Table){.key = "rays", .title = "Rays traced (estimated)", .columns = columns});

    for (size_t index = 0; index < cells->count; index++) {
        if (cell_sum(cells, RAY_SERIES, index) > 0) {
            table_add(table, integer_cell(cell_start(cells, index)),
                      integer_cell(cell_length(cells)),
                      real_cell(cell_sum(cells, RAY_SERIES, index)));
        }
    }
}

// A wave's rays are spread evenly over its time.
static void add_over_time(Chart *chart, const Window *window) {
    Cells cells = cells_make(window, RAY_SERIES + 1);
    array_each (wave, &chart->waves) {
        double weight = (double)wave->row.weight;
        Span span = {wave->span.start, larger(wave->span.end, wave->span.start + 1)};
        cells_add(&cells, series_of(chart, &wave->row), wave->span, weight);
        if (wave->row.rays > 0) {
            cells_add(&cells, RAY_SERIES, span,
                      weight * (double)wave->row.rays / (double)(span.end - span.start));
        }
    }
    add_levels(chart, &cells);
    add_rays(chart->question->report, &cells);
    free(cells.sums);
}

static int by_start(const void *left, const void *right) {
    const Wave *one = left;
    const Wave *other = right;
    return one->span.start != other->span.start ? ORDER(one->span.start, other->span.start)
                                                : ORDER(one->id, other->id);
}

// Where there are too many, they are picked evenly.
static void add_each(Chart *chart) {
    static const Column columns[] = {
        {"id", "Id", UNIT_PLAIN},
        {"series", NULL, UNIT_PLAIN},
        {"name", "Series", UNIT_TEXT},
        {"start_ns", "Start", UNIT_TIME},
        {"duration_ns", "Duration", UNIT_DURATION},
        {"lanes", "Lanes", UNIT_COUNT},
        {0},
    };
    Table *table = report_add_table(chart->question->report,
                                    &(Table){.key = "waves", .title = "Waves", .columns = columns});
    size_t count = chart->waves.count;
    size_t shown = table_limit(table, count, limit_or(chart->question, USUAL_WAVES));

    array_sort(&chart->waves, by_start);
    for (size_t index = 0; index < shown; index++) {
        const Wave *wave = &chart->waves.items[(uint64_t)index * count / shown];
        size_t series = series_of(chart, &wave->row);
        table_add(table, id_cell(wave->id), integer_cell((int64_t)series),
                  text_cell(chart->names[series]), integer_cell(wave->row.start_ns),
                  integer_cell(wave->row.duration_ns), integer_cell(wave->row.lanes));
    }
}

// For a window that has no waves, or only a sliver of them.
static void add_nearest(const Chart *chart, const ShaderFilter *filter, const Window *window) {
    static const Column columns[] = {
        {"start_ns", "Start", UNIT_TIME}, {"duration_ns", "Duration", UNIT_DURATION}, {0}};
    Table *table = report_add_table(chart->question->report, &(Table){.key = "nearest",
                                                                      .title = "Nearest waves",
                                                                      .columns = columns,
                                                                      .shape = SHAPE_FACTS});

    const Waves *waves = &chart->waves;
    Span seen = {window->span.end, window->span.start};
    array_each (wave, waves) {
        seen = span_around(seen, wave->span);
    }
    if (seen.end - seen.start > (window->span.end - window->span.start) / SLIVER) {
        return;
    }

    int64_t time = waves->count ? seen.start : window->span.start;
    Span burst = nearest_burst(chart->question->model, filter, time);
    if (burst.end > burst.start) {
        table_add(table, integer_cell(burst.start), integer_cell(burst.end - burst.start));
    }
}

// Most of a run has no waves, so unless a time is given the window is that of the first frame that
// has. Chosen frames stand for their waves, which run later than the frames themselves.
static bool choose_window(Window *window, const Question *question, const ShaderFilter *filter) {
    if (!window_make(window, question)) {
        return false;
    }
    if (names_window(question) || argument_text(question->arguments, "time")) {
        return true;
    }

    Span burst = argument_text(question->arguments, "frames")
                     ? burst_of_frames(question, filter)
                     : nearest_burst(question->model, filter, 0);
    window->span = span_is_empty(burst) ? window->span : burst;
    return true;
}

static bool answer(const Question *question) {
    const Arguments *arguments = question->arguments;
    Model *model = question->model;
    ShaderFilter filter;
    Window window;
    int split = BY_STAGE;
    int overlay = OVERLAY_NONE;
    if (!shader_filter_make(&filter, model, arguments, question->error) ||
        !choose_window(&window, question, &filter) ||
        !argument_choice(arguments, "by", SPLIT_CHOICES, &split, question->error) ||
        !argument_choice(arguments, "overlay", OVERLAY_CHOICES, &overlay, question->error)) {
        return false;
    }

    Chart chart = {
        .question = question,
        .split = (Split)split,
        .theory = split == BY_LIMIT ? theory_make(model, &question->report->arena) : (Theory){0},
        .waves = read_waves(model, times_of(window.span), &filter),
    };
    add_series(&chart);
    add_over_time(&chart, &window);
    if (argument_text(arguments, "each")) {
        add_each(&chart);
    }
    add_overlays(question->report, model, &window, (Overlay)overlay);
    add_nearest(&chart, &filter, &window);
    note_wave_basis(question->report, model, &chart.waves);

    theory_free(&chart.theory);
    array_free(&chart.waves);
    map_free(&chart.series);
    return true;
}

const View waves_view = {
    .name = "waves",
    .summary = "waves in flight and rays traced over time",
    .options = options,
    .answer = answer,
};
