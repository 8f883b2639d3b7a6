#include "analysis/workload.h"

#include "analysis/frames.h"
#include "analysis/names.h"
#include "analysis/queues.h"
#include "analysis/run.h"
#include "wire/channel.h"

typedef struct {
    int64_t counts[EVENT_KIND_COUNT];
    int64_t totals[EVENT_KIND_COUNT]; // MISSING until one is timed
} Census;

// Draws are counted even where they are not listed: the outermost events carry their number.
static Census take_census(const Selection *selection, uint32_t kinds) {
    Census census = {0};
    for (int kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        census.totals[kind] = MISSING;
    }

    int64_t counted_draws = 0;
    each_total (total, selection_scope(selection), kinds) {
        if (are_expanded_draws(total)) {
            continue;
        }

        census.counts[total->kind] += total->count;
        if (total->traits & TRAIT_OUTERMOST) {
            counted_draws = add_clamped(counted_draws, total->draws);
        }
        if (total->total_ns >= 0) {
            int64_t *sum = &census.totals[total->kind];
            *sum = add_clamped(larger(*sum, 0), total->total_ns);
        }
    }

    if (counted_draws > census.counts[EVENT_DRAW]) {
        census.counts[EVENT_DRAW] = counted_draws;
        census.totals[EVENT_DRAW] = MISSING;
    }
    return census;
}

static void add_work(Report *report, const Selection *selection) {
    static const Column columns[] = {
        {"gpu_busy_ns", "GPU busy", UNIT_DURATION},
        {"gpu_busy_share", "Of the time", UNIT_SHARE},
        {"submits", "Submits", UNIT_COUNT},
        {"passes", "Passes", UNIT_COUNT},
        {"draws", "Draws", UNIT_COUNT},
        {"dispatches", "Dispatches", UNIT_COUNT},
        {"copies", "Copies", UNIT_COUNT},
        {0},
    };
    Census census = take_census(selection, ~KIND_BIT(EVENT_DRAW));
    int64_t *counts = census.counts;

    const char *detail = model_meta(selection->model, "detail");
    if (detail && strcmp(detail, detail_name(DETAIL_FRAMES)) == 0) {
        counts[EVENT_PASS] = counts[EVENT_DISPATCH] = counts[EVENT_COPY] = MISSING;
    }

    const char *title = selection->times.limited ? "This time, which has no frames"
                                                 : "The whole run, which has no frames";
    int64_t busy = selection_gpu_busy_in_time(selection);
    Table *table = report_add_table(
        report, &(Table){.key = "work", .title = title, .columns = columns, .shape = SHAPE_RECORD});
    table_add(table, integer_cell(busy), share_cell(busy, selection_duration(selection)),
              optional_cell(counts[EVENT_SUBMIT]), integer_cell(counts[EVENT_PASS]),
              integer_cell(counts[EVENT_DRAW]), integer_cell(counts[EVENT_DISPATCH]),
              integer_cell(counts[EVENT_COPY]));
}

void add_pace(Report *report, const Selection *selection, const Activity *activity) {
    if (selection->frames.count) {
        add_frame_time(report, selection);
        add_limit(report, selection, activity);
    } else {
        add_work(report, selection);
    }
}

static void add_counts(Report *report, const Selection *selection) {
    static const Column columns[] = {
        {"kind", "Kind", UNIT_TEXT},
        {"count", "Count", UNIT_COUNT},
        {"per_frame", "Per frame", UNIT_REAL},
        {"total_ns", "Total", UNIT_DURATION},
        {0},
    };
    Table *table =
        report_add_table(report, &(Table){.key = "counts", .title = "Events", .columns = columns});

    Census census = take_census(selection, UINT32_MAX);
    for (int kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        if (census.counts[kind]) {
            table_add(table, text_cell(event_kind_name(kind)), integer_cell(census.counts[kind]),
                      share_cell(census.counts[kind], (int64_t)selection->frames.count),
                      integer_cell(census.totals[kind]));
        }
    }
}

static bool describe(const Question *question, Selection *selection) {
    selection_keep_steady(selection, question->report);
    Activity activity = activity_of(selection);
    add_pace(question->report, selection, &activity);
    activity_free(&activity);

    add_queues(question->report, selection);
    add_counts(question->report, selection);
    add_losses(question->report, question->model);
    add_overhead_table(question->report, question->model);
    return true;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, describe);
}

const View workload_view = {
    .name = "workload",
    .summary = "what bounds a frame, each queue's work, event counts and the cost of capture",
    .answer = answer,
};
