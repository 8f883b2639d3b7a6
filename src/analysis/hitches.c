// The frames that took far longer than the rest, and why.
#include "analysis/bound.h"
#include "analysis/cpu/blame.h"
#include "analysis/differences.h"
#include "analysis/frames.h"

#include <inttypes.h>

enum {
    USUAL_ROWS = 20,
    LISTED_FUNCTIONS = 5
};

static const Option options[] = {
    {.name = "hitch", .value = "N", .help = "compare this frame instead of the worst"},
    {0},
};

static FrameBudget typical_budget(const Activity *activity, const Selection *selection) {
    Durations gpu = {0};
    Durations cpu = {0};
    array_each (frame, &selection->frames) {
        FrameBudget budget = budget_of(activity, *frame);
        if (is_steady(*frame)) {
            array_add(&gpu, larger(budget.gpu_ns, 0));
            array_add(&cpu, larger(budget.cpu_ns, 0));
        }
    }
    return (FrameBudget){.gpu_ns = take_median(&gpu), .cpu_ns = take_median(&cpu)};
}

// What accounts for at least half of the extra time.
static const char *cause_of(const Activity *activity, const FrameRow *frame, FrameBudget typical,
                            int64_t extra_ns) {
    FrameBudget budget = budget_of(activity, frame);
    int64_t gpu = larger(budget.gpu_ns, 0) - typical.gpu_ns;
    int64_t cpu = larger(budget.cpu_ns, 0) - typical.cpu_ns;

    if (coverage_within(&activity->compiling, frame_span(frame)) >= extra_ns / 2) {
        return "compiling";
    }
    if (larger(gpu, cpu) >= extra_ns / 2) {
        return gpu >= cpu ? "GPU work" : "CPU work";
    }
    return budget.cpu_ns == MISSING ? NULL : "waiting, with the GPU idle";
}

static int by_duration(const void *left, const void *right) {
    const FrameRow *one = *(const FrameRow *const *)left;
    const FrameRow *other = *(const FrameRow *const *)right;
    return one->duration_ns != other->duration_ns ? ORDER(other->duration_ns, one->duration_ns)
                                                  : ORDER(one->id, other->id);
}

// Returns the worst one's number, or MISSING.
static int64_t add_hitches(const Question *question, const Selection *selection,
                           int64_t typical_ns) {
    static const Column columns[] = {
        {"frame", NULL, UNIT_PLAIN},
        {"frame_number", "Frame", UNIT_PLAIN},
        {"start_ns", "Start", UNIT_TIME},
        {"duration_ns", "Duration", UNIT_DURATION},
        {"extra_ns", "Extra", UNIT_DURATION},
        {"bound", "Bound by", UNIT_TEXT},
        {"cause", "Mostly", UNIT_TEXT},
        {"function", "The CPU was mostly in", UNIT_TEXT},
        {0},
    };
    Table *table = report_add_table(
        question->report, &(Table){.key = "hitches", .title = "Hitches", .columns = columns});
    Frames hitches = {0};
    array_each (frame, &selection->frames) {
        if (frame_hitches(*frame, typical_ns)) {
            array_add(&hitches, *frame);
        }
    }
    if (hitches.count == 0) {
        return MISSING;
    }

    array_sort(&hitches, by_duration);
    Activity activity = activity_of(selection);
    CpuScope scope = cpu_scope(selection, 0);
    FrameBudget typical = typical_budget(&activity, selection);
    hitches.count = table_limit(table, hitches.count, limit_or(question, USUAL_ROWS));
    array_each (hitch, &hitches) {
        const FrameRow *frame = *hitch;
        int64_t extra = frame->duration_ns - typical_ns;
        table_add(table, id_cell(frame->id), integer_cell(frame->number),
                  integer_cell(frame->start_ns), integer_cell(frame->duration_ns),
                  integer_cell(extra), text_cell(bound_name(budget_of(&activity, frame).bound)),
                  text_cell(cause_of(&activity, frame, typical, extra)),
                  text_cell(culprit_of(&scope, frame_span(frame), &question->report->arena)));
    }

    if (budget_of(&activity, hitches.items[0]).bound == BOUND_BY_CPU &&
        !has_cpu_samples(question->model)) {
        report_note(question->report, "To see in which function the CPU was, record with --cpu.");
    }

    int64_t worst = hitches.items[0]->number;
    cpu_scope_free(&scope);
    activity_free(&activity);
    array_free(&hitches);
    return worst;
}

static const FrameRow *const *find_frame(const Selection *selection, int64_t number) {
    array_each (frame, &selection->frames) {
        if (number != MISSING && (*frame)->number == number) {
            return frame;
        }
    }
    return NULL;
}

static void add_functions(Report *report, const Selection *selection, const FrameRow *frame) {
    CpuScope scope = cpu_scope(selection, 0);
    Coverage time = time_of_span(frame_span(frame));
    add_blames(report, &scope, &time, "The CPU in that frame", LISTED_FUNCTIONS);
    coverage_free(&time);
    cpu_scope_free(&scope);
}

static bool list_hitches(const Question *question, Selection *selection) {
    int64_t asked = MISSING;
    if (!argument_count(question->arguments, "hitch", &asked, question->error)) {
        return false;
    }
    if (asked != MISSING && !find_frame(selection, asked)) {
        error_set_cause(question->error, "frame %" PRId64 " is not among those chosen.", asked);
        return suggest(question->error, "The frames view lists them.");
    }

    int64_t typical = typical_frame_time(selection);
    int64_t worst = add_hitches(question, selection, typical);
    const FrameRow *const *examined = find_frame(selection, asked != MISSING ? asked : worst);
    add_differences(question->report, selection, examined, typical);
    if (examined && has_cpu_samples(question->model)) {
        add_functions(question->report, selection, *examined);
    }
    if (check_for_frames(question->report, selection) && worst == MISSING) {
        report_note(question->report, "No frame hitched: none took over twice the median and 4 ms "
                                      "more. The start-up and disturbed frames do not count.");
    }
    return true;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, list_hitches);
}

const View hitches_view = {
    .name = "hitches",
    .summary = "the frames that stand out, and what differed in one of them",
    .options = options,
    .answer = answer,
};
