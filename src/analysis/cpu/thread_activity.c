// When each thread ran, no finer than is asked for.
#include "analysis/cpu/profile.h"
#include "analysis/timeline/cells.h"
#include "model/cursor.h"

enum {
    USUAL_THREADS = 16
};

static Span part_inside(const CpuSpanRow *row, Span window) {
    return span_within(span_of(row->start_ns, row->duration_ns), window);
}

// Groups by thread, the busiest first.
static Tally rank_threads(const CpuScope *scope, Span window) {
    Tally threads = {0};
    each_scanned (CpuSpanRow, row, scope->model, &(Scan){.times = times_of(window)}) {
        Span part = part_inside(row, window);
        bool runs = thread_state_of(scope->model, row) == THREAD_RUNNING;
        if (map_get(&scope->threads, (uint64_t)row->cpu_thread) &&
            (runs || map_get(&scope->pacing, (uint64_t)row->cpu_thread))) {
            tally_add(&threads, row->cpu_thread, 0, runs ? span_length(part) : 0);
        }
    }
    tally_rank(&threads);
    return threads;
}

// Each thread has a series of cells for each state.
typedef struct {
    Span window;
    Cells cells;
    Map first_series; // plus one, by thread
} ActivityGrid;

static void fill(ActivityGrid *grid, Model *model) {
    each_scanned (CpuSpanRow, row, model, &(Scan){.times = times_of(grid->window)}) {
        size_t first = (size_t)map_get(&grid->first_series, (uint64_t)row->cpu_thread);
        if (first) {
            cells_add(&grid->cells, first - 1 + thread_state_of(model, row),
                      part_inside(row, grid->window), 1);
        }
    }
}

static Span cell_span(const ActivityGrid *grid, size_t index) {
    Span whole = {cell_start(&grid->cells, index), cell_start(&grid->cells, index + 1)};
    return span_within(whole, grid->window);
}

static bool is_like_next(const Cells *cells, size_t series, size_t index) {
    bool is_alike = index + 1 < cells->count;
    for (size_t each = series; is_alike && each < series + THREAD_STATE_COUNT; each++) {
        is_alike = cell_sum(cells, each, index) == cell_sum(cells, each, index + 1);
    }
    return is_alike;
}

// Neighbours that are alike make one step, and a thread that only waits has none.
static void add_steps(Table *table, const ActivityGrid *grid, Id thread) {
    const Cells *cells = &grid->cells;
    size_t series = (size_t)map_get(&grid->first_series, (uint64_t)thread) - 1;
    for (size_t first = 0, last = 0; first < cells->count; first = ++last) {
        while (is_like_next(cells, series, last)) {
            last++;
        }

        Span cell = cell_span(grid, first);
        double length = (double)span_length(cell);
        double running = cell_sum(cells, series + THREAD_RUNNING, first);
        double preempted = cell_sum(cells, series + THREAD_PREEMPTED, first);
        if (running + preempted > 0) {
            table_add(table, id_cell(thread), integer_cell(cell.start),
                      integer_cell(cell_span(grid, last).end - cell.start),
                      real_cell(running / length), real_cell(preempted / length));
        }
    }
}

static void add_activity(const Question *question, const CpuScope *scope, Window window) {
    static const Column thread_columns[] = {
        {"cpu_thread", "Id", UNIT_PLAIN},
        {"name", "Thread", UNIT_TEXT},
        {"running_ns", "Running", UNIT_DURATION},
        {0},
    };
    static const Column step_columns[] = {
        {"cpu_thread", "Thread", UNIT_PLAIN},         {"start_ns", "Start", UNIT_TIME},
        {"duration_ns", "Length", UNIT_DURATION},     {"running_share", "Running", UNIT_SHARE},
        {"preempted_share", "Preempted", UNIT_SHARE}, {0},
    };
    Report *report = question->report;
    Table *names = report_add_table(report, &(Table){.key = "threads", .columns = thread_columns});
    Table *steps = report_add_table(report, &(Table){.key = "steps", .columns = step_columns});
    Tally threads = rank_threads(scope, window.span);
    threads.groups.count =
        table_limit(names, threads.groups.count, limit_or(question, USUAL_THREADS));

    ActivityGrid grid = {.window = window.span,
                         .cells = cells_make(&window, threads.groups.count * THREAD_STATE_COUNT)};
    array_each (thread, &threads.groups) {
        map_put(&grid.first_series, (uint64_t)thread->first,
                grid.first_series.count * THREAD_STATE_COUNT + 1);
    }
    fill(&grid, question->model);

    array_each (thread, &threads.groups) {
        table_add(names, id_cell(thread->first),
                  text_cell(cpu_thread_name(question->model, thread->first, &report->arena)),
                  integer_cell(thread->total_ns));
        add_steps(steps, &grid, thread->first);
    }
    free(grid.cells.sums);
    map_free(&grid.first_series);
    tally_free(&threads);
}

static bool show_activity(const Question *question, Selection *selection) {
    Window window;
    CpuScope scope;
    if (!window_make(&window, question) || !cpu_scope_asked(&scope, question, selection)) {
        return false;
    }
    add_activity(question, &scope, window);
    cpu_scope_free(&scope);
    return true;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, show_activity);
}

const View thread_activity_view = {
    .name = "thread_activity",
    .summary = "when each thread ran, as finely as asked for",
    .options = (const Option[]){WINDOW_OPTIONS, WIDTH_OPTION, THREAD_OPTION, {0}},
    .answer = answer,
};
