#include "analysis/training/steps.h"

#include "analysis/bound.h"
#include "analysis/overlap.h"
#include "model/work.h"

static Bursts bursts_of(const Selection *selection) {
    EventScope scope = selection_scope(selection);
    return list_bursts(&scope, false);
}

// By the number of a frame of the selection's surface, plus one.
static Map ends_of_work(const Selection *selection) {
    Selection process = selection_during(selection, (Range){0});
    Bursts bursts = bursts_of(&process);
    Map ends = {0};
    array_each (burst, &bursts) {
        const FrameRow *frame = model_find(selection->model, FrameRow, burst->frame);
        bool is_ours = frame && frame->surface == selection->frames.items[0]->surface;
        uint64_t key = is_ours ? (uint64_t)frame->number + 1 : 0;
        map_put(&ends, key, (uint64_t)larger(burst->span.end, (int64_t)map_get(&ends, key)));
    }
    array_free(&bursts);
    return ends;
}

Spans steps_of(const Selection *selection) {
    Spans steps = {0};
    Map ends = selection->frames.count ? ends_of_work(selection) : (Map){0};
    array_each (frame, &selection->frames) {
        uint64_t number = (uint64_t)(*frame)->number;
        Span step = frame_span(*frame);
        step.start = larger(step.start, (int64_t)map_get(&ends, number));
        step.end = larger(larger(step.end, step.start), (int64_t)map_get(&ends, number + 1));
        array_add(&steps, step);
    }
    map_free(&ends);
    return steps;
}

static void add_first_to_last(const Selection *selection, Spans *spans) {
    Bursts bursts = bursts_of(selection);
    Span all = {INT64_MAX, INT64_MIN};
    array_each (burst, &bursts) {
        all = span_around(all, burst->span);
    }

    if (bursts.count) {
        Range times = selection->times;
        all = times.limited ? span_within(all, (Span){times.first, times.last}) : all;
        array_add(spans, span_made_sound(all));
    }
    array_free(&bursts);
}

Coverage time_of_work(const Selection *selection) {
    Coverage time = {.spans = steps_of(selection)};
    if (selection->frames.count == 0) {
        add_first_to_last(selection, &time.spans);
    }
    coverage_finish(&time);
    return time;
}
