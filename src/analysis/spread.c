// How each pass's time varies from frame to frame.
#include "analysis/costs.h"
#include "analysis/events/sieve.h"
#include "analysis/frames.h"
#include "analysis/names.h"
#include "analysis/require.h"
#include "analysis/tally.h"

static const Option options[] = {
    {.name = "kind",
     .value = "KINDS",
     .help = "these kinds of event instead of passes and dispatches"},
    {0},
};

typedef struct {
    Id frame;
    int64_t total_ns;
} Sample;

typedef Array(Sample) Samples;

typedef struct {
    Group events; // by kind, name and label
    Samples samples;
    int64_t frames;
    int64_t min_ns;
    int64_t p10_ns;
    int64_t median_ns;
    int64_t p90_ns;
    Sample worst;
} Spread;

typedef Array(Spread) Spreads;

static void add_sample(Samples *samples, Sample sample) {
    Sample *last = samples->count ? array_last(samples) : NULL;
    if (last && last->frame == sample.frame) {
        last->total_ns = add_clamped(last->total_ns, sample.total_ns);
    } else {
        array_add(samples, sample);
    }
}

static int by_frame(const void *left, const void *right) {
    return ORDER(((const Sample *)left)->frame, ((const Sample *)right)->frame);
}

// The events of one frame need not be stored together, so its samples are joined first.
static void measure(Spread *spread) {
    Samples joined = {0};
    array_sort(&spread->samples, by_frame);
    array_each (sample, &spread->samples) {
        add_sample(&joined, *sample);
    }
    array_free(&spread->samples);

    Durations totals = {0};
    spread->worst.total_ns = MISSING;
    array_each (sample, &joined) {
        array_add(&totals, sample->total_ns);
        spread->worst = sample->total_ns > spread->worst.total_ns ? *sample : spread->worst;
    }
    array_free(&joined);

    durations_sort(&totals);
    spread->frames = (int64_t)totals.count;
    spread->min_ns = percentile(&totals, 0);
    spread->p10_ns = percentile(&totals, 0.1);
    spread->median_ns = median(&totals);
    spread->p90_ns = percentile(&totals, 0.9);
    array_free(&totals);
}

static int by_median(const void *left, const void *right) {
    const Spread *one = left;
    const Spread *other = right;
    return one->median_ns != other->median_ns ? ORDER(other->median_ns, one->median_ns)
                                              : ORDER(one->events.worst, other->events.worst);
}

static Spreads find_spreads(const Selection *selection, uint32_t kinds) {
    Tally tally = {0};
    Spreads spreads = {0};
    Scan scan =
        selection_event_scan(selection, kinds, EVENT_BIT(name) | EVENT_BIT(label) | TALLIED_BITS);
    each_scanned (EventRow, event, selection->model, &scan) {
        if (event->duration_ns < 0 || !selection_has_event(selection, event)) {
            continue;
        }

        Group *group =
            tally_add_event(&tally, (GroupKey){event->kind, event->name, event->label}, event);
        size_t place = (size_t)(group - tally.groups.items);
        while (spreads.count <= place) {
            array_add(&spreads, (Spread){0});
        }
        add_sample(&spreads.items[place].samples, (Sample){event->frame, event->duration_ns});
    }

    array_each (spread, &spreads) {
        spread->events = tally.groups.items[spread - spreads.items];
        measure(spread);
    }
    tally_free(&tally);
    array_sort(&spreads, by_median);
    return spreads;
}

static bool list_spreads(const Question *question, Selection *selection) {
    static const Column columns[] = {
        {"kind", "Kind", UNIT_TEXT},
        {"name", "Name", UNIT_TEXT},
        {"label", "Label", UNIT_TEXT},
        {"frames", "Frames", UNIT_COUNT},
        {"median_ns", "Median", UNIT_DURATION},
        {"min_ns", "Best", UNIT_DURATION},
        {"p10_ns", "p10", UNIT_DURATION},
        {"p90_ns", "p90", UNIT_DURATION},
        {"max_ns", "Worst", UNIT_DURATION},
        {"variation", "Spread", UNIT_SHARE},
        {"frame", NULL, UNIT_PLAIN},
        {"frame_number", "Worst frame", UNIT_PLAIN},
        {"event", NULL, UNIT_PLAIN},
        {0},
    };
    Model *model = question->model;
    uint32_t kinds = KIND_BIT(EVENT_PASS) | KIND_BIT(EVENT_DISPATCH) | KIND_BIT(EVENT_TRACE_RAYS);
    if (!argument_kinds(question, &kinds) || !require_detail(question, DETAIL_PASSES)) {
        return false;
    }

    Table *table = report_add_table(
        question->report,
        &(Table){.key = "spread", .title = "Time in each frame", .columns = columns});
    if (!check_for_frames(question->report, selection)) {
        return true;
    }

    if (kinds == KIND_BIT(EVENT_DRAW)) {
        selection_keep_for_pipelines(selection, question->report);
    } else {
        selection_keep_steady(selection, question->report);
    }

    Spreads spreads = find_spreads(selection, kinds);
    spreads.count = table_limit(table, spreads.count, question->limit);
    array_each (spread, &spreads) {
        table_add(table, text_cell(event_kind_name(spread->events.first)),
                  name_cell(model, spread->events.second), name_cell(model, spread->events.third),
                  integer_cell(spread->frames), integer_cell(spread->median_ns),
                  integer_cell(spread->min_ns), integer_cell(spread->p10_ns),
                  integer_cell(spread->p90_ns), integer_cell(spread->worst.total_ns),
                  share_cell(spread->p90_ns - spread->p10_ns, spread->median_ns),
                  id_cell(spread->worst.frame), frame_number_cell(model, spread->worst.frame),
                  id_cell(spread->events.worst));
    }
    array_free(&spreads);
    return true;
}

static bool answer(const Question *question) {
    return answer_about_selection(question, list_spreads);
}

const View spread_view = {
    .name = "spread",
    .summary = "each pass's median and spread across frames",
    .options = options,
    .answer = answer,
};
