#include "analysis/frames.h"

#include "base/clock.h"

Durations frame_durations(const Selection *selection) {
    Durations durations = {0};
    array_expect(&durations, selection->frames.count);
    array_each (frame, &selection->frames) {
        if ((*frame)->duration_ns >= 0) {
            array_add(&durations, (*frame)->duration_ns);
        }
    }
    durations_sort(&durations);
    return durations;
}

int64_t typical_frame_time(const Selection *selection) {
    Durations durations = {0};
    array_each (frame, &selection->frames) {
        if (is_steady(*frame) && (*frame)->duration_ns >= 0) {
            array_add(&durations, (*frame)->duration_ns);
        }
    }
    return take_median(&durations);
}

bool is_hitch(int64_t duration_ns, int64_t median_ns) {
    return median_ns >= 0 &&
           duration_ns > add_clamped(median_ns, larger(median_ns, 4 * MILLISECOND));
}

void add_frame_time(Report *report, const Selection *selection) {
    static const Column columns[] = {
        {"frames", "Frames", UNIT_COUNT},
        {"fps", "FPS", UNIT_REAL},
        {"mean_ns", "Mean", UNIT_DURATION},
        {"median_ns", "Median", UNIT_DURATION},
        {"p99_ns", "p99", UNIT_DURATION},
        {"max_ns", "Worst", UNIT_DURATION},
        {"low_1_percent_fps", "1% low FPS", UNIT_REAL},
        {"hitches", "Hitches", UNIT_COUNT},
        {0},
    };
    Durations durations = frame_durations(selection);
    int64_t mean = mean_of_longest(&durations, 1);
    int64_t middle = median(&durations);

    int64_t hitches = 0;
    array_each (duration, &durations) {
        hitches += is_hitch(*duration, middle);
    }

    Table *table = report_add_table(report, &(Table){.key = "frame_time",
                                                     .title = "Frame time",
                                                     .columns = columns,
                                                     .shape = SHAPE_RECORD});
    table_add(table, integer_cell((int64_t)durations.count), share_cell(SECOND, mean),
              integer_cell(mean), integer_cell(middle), integer_cell(percentile(&durations, 0.99)),
              integer_cell(percentile(&durations, 1)),
              share_cell(SECOND, mean_of_longest(&durations, 0.01)), integer_cell(hitches));
    array_free(&durations);
}

typedef struct {
    int64_t sum;
    int64_t count;
} Average;

static void average_in(Average *average, int64_t value) {
    if (value != MISSING) {
        average->sum = add_clamped(average->sum, value);
        average->count++;
    }
}

static Cell average_cell(Average average) {
    return integer_cell(average.count ? average.sum / average.count : MISSING);
}

void add_limit(Report *report, const Selection *selection, const Activity *activity) {
    static const Column columns[] = {
        {"bound", "Bound by", UNIT_TEXT},
        {"bound_share", "In frames", UNIT_SHARE},
        {"gpu_busy_share", "GPU busy", UNIT_SHARE},
        {"gpu_ns", "GPU", UNIT_DURATION},
        {"cpu_ns", "CPU", UNIT_DURATION},
        {"presentation_ns", "Presentation", UNIT_DURATION},
        {"draws", "Draws", UNIT_COUNT},
        {0},
    };
    int64_t votes[BOUND_KINDS] = {0};
    Average gpu = {0};
    Average cpu = {0};
    Average presentation = {0};
    Average draws = {0};

    Bound bound = BOUND_UNKNOWN;
    BudgetWalk walk = budget_walk(activity);
    int64_t length = 0;
    array_each (frame, &selection->frames) {
        FrameBudget budget = budget_walk_frame(&walk, *frame);
        length = add_clamped(length, larger((*frame)->duration_ns, 0));
        bound = ++votes[budget.bound] > votes[bound] ? budget.bound : bound;
        average_in(&gpu, (*frame)->gpu_busy_ns);
        average_in(&cpu, budget.cpu_ns);
        average_in(&presentation, budget.presentation_ns);
        average_in(&draws, (*frame)->draws);
    }
    note_if_estimated(report, activity);

    int64_t busy = selection_gpu_busy(selection);
    busy = busy == MISSING && gpu.count ? gpu.sum : busy;
    Table *table = report_add_table(report, &(Table){.key = "limit",
                                                     .title = "An average frame",
                                                     .columns = columns,
                                                     .shape = SHAPE_RECORD});
    table_add(table, text_cell(bound_name(bound)),
              share_cell(bound ? votes[bound] : MISSING, (int64_t)selection->frames.count),
              share_cell(busy, larger(length, busy)), average_cell(gpu), average_cell(cpu),
              average_cell(presentation), average_cell(draws));
}

bool check_for_frames(Report *report, const Selection *selection) {
    if (selection->frames.count == 0) {
        report_note(report,
                    "This %s has no frames. A program marks them by presenting, "
                    "or with a queue label called \"frame\".",
                    selection->times.limited ? "time" : "run");
    }
    return selection->frames.count;
}

static bool list_frames(const Question *question, Selection *selection) {
    static const Column columns[] = {
        {"id", NULL, UNIT_PLAIN},
        {"number", "Frame", UNIT_PLAIN},
        {"start_ns", "Start", UNIT_TIME},
        {"duration_ns", "Duration", UNIT_DURATION},
        {"gpu_busy_ns", "GPU", UNIT_DURATION},
        {"cpu_ns", "CPU", UNIT_DURATION},
        {"presentation_ns", "Presentation", UNIT_DURATION},
        {"draws", "Draws", UNIT_COUNT},
        {"bound", "Bound by", UNIT_TEXT},
        {"hitch", "Hitch", UNIT_FLAG},
        {"disturbed", "Disturbed", UNIT_FLAG},
        {0},
    };
    Table *table =
        report_add_table(question->report, &(Table){.key = "frames", .columns = columns});
    if (!check_for_frames(question->report, selection)) {
        return true;
    }

    Activity activity = activity_of(selection);
    int64_t typical = typical_frame_time(selection);
    size_t count = table_limit(table, selection->frames.count, question->limit);
    for (size_t index = 0; index < count; index++) {
        const FrameRow *frame = selection->frames.items[index];
        FrameBudget budget = budget_of(&activity, frame);

        table_add(table, id_cell(frame->id), integer_cell(frame->number),
                  integer_cell(frame->start_ns), integer_cell(frame->duration_ns),
                  integer_cell(frame->gpu_busy_ns), integer_cell(budget.cpu_ns),
                  integer_cell(budget.presentation_ns), integer_cell(frame->draws),
                  text_cell(bound_name(budget.bound)), integer_cell(frame_hitches(frame, typical)),
                  integer_cell(frame->disturbed));
    }
    note_if_estimated(question->report, &activity);
    activity_free(&activity);
    return true;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, list_frames);
}

const View frames_view = {
    .name = "frames",
    .summary = "every frame's time, and what bound it",
    .answer = answer,
};
