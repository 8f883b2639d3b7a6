// Why a GPU that only computes is left idle. One that draws is paced by its display, and is the
// business of pacing.c.
#include "analysis/findings/inquiry.h"
#include "analysis/overlap.h"
#include "analysis/training/gaps.h"
#include "base/units.h"

#define LEAST_SHARE 0.1

enum {
    MOST_EVENTS = 100000,
    FEWEST_GAPS = 4,
};

static bool only_computes(const Selection *selection) {
    Text compute = model_find_text(selection->model, "compute");
    Text stream = model_find_text(selection->model, "stream");
    each_row (QueueRow, queue, selection->model) {
        if (queue->kind != compute && queue->kind != stream &&
            !map_get(&selection->foreign_queues, (uint64_t)queue->id)) {
            return false;
        }
    }
    return model_rows(selection->model, TABLE_QUEUE).count > 0;
}

static double share_of(const Idleness *idleness, int64_t time_ns) {
    return (double)time_ns / (double)larger(idleness->examined_ns, 1);
}

static bool is_main_cause(const Idleness *idleness, Cause cause) {
    return idleness->causes[cause].time_ns > idleness->idle_ns / 2;
}

// A main cause outweighs all idleness, and so comes before the finding that it explains.
static Finding finding_for(const Inquiry *inquiry, const Idleness *idleness, Cause cause) {
    Arena *arena = inquiry->arena;
    const CauseTotal *total = &idleness->causes[cause];
    int64_t cost = scaled_to_whole(idleness, total->time_ns);
    return (Finding){
        .kind = arena_format(arena, "idle_%s", cause_words[cause].key),
        .title = arena_format(arena, "The GPU idles %s", cause_words[cause].title),
        .evidence = arena_format(arena, "That takes %s of the time, in gaps of up to %s: %s.",
                                 format_share(share_of(idleness, total->time_ns)).text,
                                 format_duration(span_length(total->longest.span)).text,
                                 count_in_words(inquiry, scaled_to_whole(idleness, total->count))),
        .advice = cause_words[cause].advice,
        .cost = arena_format(arena, "up to %s", time_in_words(inquiry, cost)),
        .cost_ns = cost,
        .whole_ns = idleness->whole_ns,
        .weight = is_main_cause(idleness, cause)
                      ? share_of(idleness, idleness->idle_ns) + LEAST_SHARE
                      : 0,
        .view = "idle",
        .frame = total->longest.frame,
        .call = total->longest.call,
        .span = total->longest.span,
    };
}

void look_at_idling(Inquiry *inquiry) {
    if (!only_computes(&inquiry->steady) || !can_judge_pacing(inquiry)) {
        return;
    }

    Idleness idleness = idleness_of(&inquiry->steady, MOST_EVENTS, 0);
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        const CauseTotal *total = &idleness.causes[cause];
        if (cause_words[cause].advice && total->count >= FEWEST_GAPS &&
            share_of(&idleness, total->time_ns) >= LEAST_SHARE) {
            array_add(&inquiry->findings, finding_for(inquiry, &idleness, cause));
        }
    }
    array_free(&idleness.longest);
}
