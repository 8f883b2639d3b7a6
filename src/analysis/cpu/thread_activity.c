// When each thread ran, no finer than is asked for.
#include "analysis/cpu/profile.h"
#include "analysis/timeline/window.h"
#include "model/cursor.h"

enum {
    USUAL_THREADS = 16
};

static Span part_inside(const CpuSpanRow *row, Span window) {
    Span span = span_of(row->start_ns, row->duration_ns);
    return (Span){larger(span.start, window.start), smaller(span.end, window.end)};
}

// Groups by thread, the busiest first.
static Tally rank_threads(const CpuScope *scope, Span window) {
    Tally threads = {0};
    each_scanned (CpuSpanRow, row, scope->model, &(Scan){.times = times_of(window)}) {
        Span part = part_inside(row, window);
        bool runs = thread_state_of(scope->model, row) == THREAD_RUNNING;
        if (map_get(&scope->threads, (uint64_t)row->cpu_thread) &&
            (runs || map_get(&scope->pacing, (uint64_t)row->cpu_thread))) {
            tally_add(&threads, row->cpu_thread, 0, runs ? larger(part.end - part.start, 0) : 0);
        }
    }
    tally_rank(&threads);
    return threads;
}

typedef struct {
    int64_t times_ns[THREAD_STATE_COUNT];
} ActivityCell;

// For each thread, a row of cells from the one that holds the window's start.
typedef struct {
    Span window;
    int shift;
    size_t row_length;
    Map rows; // places, plus one, by thread
    ActivityCell *cells;
} ActivityGrid;

static Span cell_span(const ActivityGrid *grid, size_t index) {
    int64_t start = ((grid->window.start >> grid->shift) + (int64_t)index) << grid->shift;
    return (Span){larger(start, grid->window.start),
                  smaller(start + (INT64_C(1) << grid->shift), grid->window.end)};
}

static size_t cell_at(const ActivityGrid *grid, int64_t time) {
    return (size_t)((time >> grid->shift) - (grid->window.start >> grid->shift));
}

static void fill(ActivityGrid *grid, Model *model) {
    each_scanned (CpuSpanRow, row, model, &(Scan){.times = times_of(grid->window)}) {
        size_t place = (size_t)map_get(&grid->rows, (uint64_t)row->cpu_thread);
        Span part = part_inside(row, grid->window);
        if (!place || part.end <= part.start) {
            continue;
        }

        ThreadState state = thread_state_of(model, row);
        for (size_t index = cell_at(grid, part.start); index <= cell_at(grid, part.end - 1);
             index++) {
            Span cell = cell_span(grid, index);
            int64_t *sum = &grid->cells[(place - 1) * grid->row_length + index].times_ns[state];
            *sum = add_clamped(*sum, smaller(part.end, cell.end) - larger(part.start, cell.start));
        }
    }
}

// Neighbours that are alike make one step, and a thread that only waits has none.
static void add_steps(Table *table, const ActivityGrid *grid, Id thread) {
    const ActivityCell *cells =
        grid->cells + (map_get(&grid->rows, (uint64_t)thread) - 1) * grid->row_length;
    for (size_t first = 0, last = 0; first < grid->row_length; first = ++last) {
        while (last + 1 < grid->row_length &&
               !memcmp(cells + first, cells + last + 1, sizeof *cells)) {
            last++;
        }

        const int64_t *times = cells[first].times_ns;
        Span cell = cell_span(grid, first);
        if (times[THREAD_RUNNING] || times[THREAD_PREEMPTED]) {
            table_add(table, id_cell(thread), integer_cell(cell.start),
                      integer_cell(cell_span(grid, last).end - cell.start),
                      share_cell(times[THREAD_RUNNING], cell.end - cell.start),
                      share_cell(times[THREAD_PREEMPTED], cell.end - cell.start));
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

    ActivityGrid grid = {window.span,
                         .shift = cell_shift(window.span.end - window.span.start, window.width)};
    grid.row_length = cell_at(&grid, window.span.end - 1) + 1;
    grid.cells = allocate(threads.groups.count * grid.row_length, sizeof *grid.cells);
    array_each (thread, &threads.groups) {
        map_put(&grid.rows, (uint64_t)thread->first, grid.rows.count + 1);
    }
    fill(&grid, question->model);

    array_each (thread, &threads.groups) {
        table_add(names, id_cell(thread->first),
                  text_cell(cpu_thread_name(question->model, thread->first, &report->arena)),
                  integer_cell(thread->total_ns));
        add_steps(steps, &grid, thread->first);
    }
    free(grid.cells);
    map_free(&grid.rows);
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
