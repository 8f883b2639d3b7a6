// What the threads did, in which functions, and what they did while the GPU had nothing to do.
#include "analysis/bound.h"
#include "analysis/cpu/blame.h"
#include "analysis/names.h"
#include "base/clock.h"
#include "model/cursor.h"

#define SHORTEST_GAP MILLISECOND

enum {
    USUAL_ROWS = 15,
    LISTED_GAPS = 10
};

typedef struct {
    Id thread;
    int64_t times_ns[THREAD_STATE_COUNT];
} ThreadTimes;

static int by_running_time(const void *left, const void *right) {
    const ThreadTimes *one = left;
    const ThreadTimes *other = right;
    int order = ORDER(other->times_ns[THREAD_RUNNING], one->times_ns[THREAD_RUNNING]);
    return order ? order : ORDER(one->thread, other->thread);
}

static void add_threads(const Question *question, const CpuScope *scope, const Coverage *time) {
    static const Column columns[] = {
        {"name", "Thread", UNIT_TEXT},
        {"tid", "Tid", UNIT_PLAIN},
        {"running_ns", "Running", UNIT_DURATION},
        {"running_share", "Share", UNIT_SHARE},
        {"waiting_ns", "Waiting", UNIT_DURATION},
        {"preempted_ns", "Preempted", UNIT_DURATION},
        {0},
    };
    Model *model = question->model;
    Array(ThreadTimes) threads = {0};
    Map places = {0};
    each_scanned (CpuSpanRow, span, model, &(Scan){.times = reach_of(time)}) {
        uint64_t id = (uint64_t)span->cpu_thread;
        if (map_get(&scope->threads, id)) {
            if (!map_get(&places, id)) {
                array_add(&threads, (ThreadTimes){.thread = span->cpu_thread});
                map_put(&places, id, threads.count);
            }
            int64_t *sum =
                &threads.items[map_get(&places, id) - 1].times_ns[thread_state_of(model, span)];
            *sum = add_clamped(*sum,
                               coverage_within(time, span_of(span->start_ns, span->duration_ns)));
        }
    }
    array_sort(&threads, by_running_time);

    Table *table = report_add_table(
        question->report, &(Table){.key = "threads", .title = "Threads", .columns = columns});
    threads.count = table_limit(table, threads.count, limit_or(question, USUAL_ROWS));
    array_each (each, &threads) {
        const CpuThreadRow *thread = model_find(model, CpuThreadRow, each->thread);
        table_add(table, name_cell(model, thread->name), integer_cell(thread->tid),
                  integer_cell(each->times_ns[THREAD_RUNNING]),
                  share_cell(each->times_ns[THREAD_RUNNING], coverage_total(time)),
                  integer_cell(each->times_ns[THREAD_WAITING]),
                  integer_cell(each->times_ns[THREAD_PREEMPTED]));
    }
    array_free(&threads);
    map_free(&places);
}

static int by_length(const void *left, const void *right) {
    const Span *one = left;
    const Span *other = right;
    int order = ORDER(other->end - other->start, one->end - one->start);
    return order ? order : ORDER(one->start, other->start);
}

static Spans longest_gaps(const Selection *selection, const Coverage *time) {
    Activity activity = activity_of(selection);
    const Spans *work = &activity.gpu.spans;
    Spans gaps = {0};
    for (size_t index = 1; index < work->count; index++) {
        Span gap = {work->items[index - 1].end, work->items[index].start};
        if (coverage_within(time, gap) >= SHORTEST_GAP) {
            array_add(&gaps, gap);
        }
    }
    activity_free(&activity);

    array_sort(&gaps, by_length);
    gaps.count = (size_t)smaller((int64_t)gaps.count, LISTED_GAPS);
    return gaps;
}

static void add_gaps(Report *report, const Selection *selection, const CpuScope *scope,
                     const Coverage *time) {
    static const Column columns[] = {
        {"start_ns", "Start", UNIT_TIME},
        {"duration_ns", "Idle for", UNIT_DURATION},
        {"function", "The CPU was mostly in", UNIT_TEXT},
        {0},
    };
    Table *table = report_add_table(
        report, &(Table){.key = "gaps", .title = "The GPU's longest gaps", .columns = columns});
    Spans gaps = longest_gaps(selection, time);
    array_each (gap, &gaps) {
        table_add(table, integer_cell(gap->start), integer_cell(gap->end - gap->start),
                  text_cell(culprit_of(scope, *gap, &report->arena)));
    }
    array_free(&gaps);
}

static bool explain_cpu(const Question *question, Selection *selection) {
    CpuScope scope;
    if (!cpu_scope_asked(&scope, question, selection)) {
        return false;
    }
    selection_make_exact(selection, question);

    Coverage time = time_of_selection(selection);
    add_threads(question, &scope, &time);
    add_blames(question->report, &scope, &time, "Functions", limit_or(question, USUAL_ROWS));
    add_gaps(question->report, selection, &scope, &time);

    const char *sampled = model_meta(question->model, "cpu_samples");
    if (sampled && strcmp(sampled, "user") == 0) {
        report_note(question->report, "Time that ran in the kernel counts for its thread, but for "
                                      "no function: that takes kernel.perf_event_paranoid=1.");
    }
    coverage_free(&time);
    cpu_scope_free(&scope);
    return true;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, explain_cpu);
}

const View cpu_view = {
    .name = "cpu",
    .summary = "where the threads ran and waited, and what kept the GPU idle",
    .options = (const Option[]){THREAD_OPTION, {0}},
    .answer = answer,
};
