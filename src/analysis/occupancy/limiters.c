// The theoretical occupancy of the work on the GPU over time, and what limited it.
#include "analysis/occupancy/theory.h"
#include "analysis/selection.h"
#include "analysis/timeline/cells.h"

// Each limit has two series of cells: the time that it held, and that time times the occupancy.
static void add_events(Cells *cells, Theory *theory) {
    Scan scan = {
        .columns =
            EVENT_BIT(pipeline) | EVENT_BIT(state) | EVENT_BIT(start_ns) | EVENT_BIT(duration_ns),
        .kinds = WORK_KINDS,
        .times = times_of(cells->span),
    };
    each_scanned (EventRow, event, theory->model, &scan) {
        const Occupancy *occupancy =
            event->pipeline && event->duration_ns > 0
                ? lowest_occupancy(theory, event->pipeline, launch_of(theory, event->state), 0)
                : NULL;
        if (occupancy) {
            Span span = span_of(event->start_ns, event->duration_ns);
            cells_add(cells, occupancy->limit, span, 1);
            cells_add(cells, LIMIT_COUNT + occupancy->limit, span, occupancy->share);
        }
    }
}

static void add_cell(Table *table, const Cells *cells, size_t index) {
    Limit longest = 0;
    double time = 0;
    double filled = 0;
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++) {
        longest = cell_sum(cells, limit, index) > cell_sum(cells, longest, index) ? limit : longest;
        time += cell_sum(cells, limit, index);
        filled += cell_sum(cells, LIMIT_COUNT + limit, index);
    }

    if (time > 0) {
        table_add(table, integer_cell(cell_start(cells, index)), integer_cell(cell_length(cells)),
                  real_cell(filled / time), text_cell(limit_name(longest)));
    }
}

static bool answer(const Question *question) {
    static const Column columns[] = {
        {"start_ns", "Start", UNIT_TIME},
        {"duration_ns", NULL, UNIT_DURATION},
        {"occupancy", "Occupancy", UNIT_SHARE},
        {"limit", "Mostly limited by", UNIT_TEXT},
        {0},
    };
    Window window;
    if (!window_make(&window, question)) {
        return false;
    }

    Table *table = report_add_table(
        question->report,
        &(Table){.key = "limiters", .title = "Theoretical occupancy", .columns = columns});
    Theory theory = theory_make(question->model, &question->report->arena);
    Cells cells = cells_make(&window, (size_t)2 * LIMIT_COUNT);
    if (model_rows(question->model, TABLE_COMPUTE_UNIT).count) {
        add_events(&cells, &theory);
    }

    for (size_t index = 0; index < cells.count; index++) {
        add_cell(table, &cells, index);
    }
    free(cells.sums);
    theory_free(&theory);
    return true;
}

const View limiters_view = {
    .name = "limiters",
    .summary = "theoretical occupancy over time, and what limits it",
    .options = (const Option[]){WINDOW_OPTIONS, WIDTH_OPTION, {0}},
    .answer = answer,
};
