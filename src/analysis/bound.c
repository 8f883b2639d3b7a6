#include "analysis/bound.h"

// A processor that is busy for this much of a frame is its limit, whatever else happens.
#define SATURATED 0.85

const char *bound_name(Bound bound) {
    static const char *const names[BOUND_KINDS] = {NULL, "CPU", "GPU", "presentation"};
    return names[bound];
}

static void add_span(Activity *activity, Coverage *coverage, int64_t start, int64_t duration) {
    if (start != MISSING) {
        array_add(&coverage->spans, span_of(start, duration));
        array_add(&activity->either.spans, span_of(start, duration));
    }
}

static void add_gpu_work(Activity *activity, const Selection *selection, Range times) {
    const Selection process = {.model = selection->model, .process = selection->process};
    Scan scan = selection_event_scan(&process, ~KIND_BIT(EVENT_DRAW), COLUMN_BIT(EventRow, parent));
    scan.times = times;

    each_scanned (EventRow, event, selection->model, &scan) {
        if (!event->parent && selection_has_event(&process, event)) {
            add_span(activity, &activity->gpu, event->start_ns, event->duration_ns);
        }
    }
}

static void add_blocking_calls(Activity *activity, const Selection *selection, Range times) {
    Model *model = selection->model;
    Text wait = model_find_text(model, "wait");
    Text acquire = model_find_text(model, "acquire");
    Text present = model_find_text(model, "present");

    Map threads = {0};
    array_each (frame, &selection->frames) {
        map_put(&threads, (uint64_t)(*frame)->thread, true);
    }

    each_scanned (CallRow, call, model, &(Scan){.times = times}) {
        bool blocks = call->kind == wait || call->kind == acquire || call->kind == present;
        if (blocks && map_get(&threads, (uint64_t)call->thread)) {
            add_span(activity, &activity->blocked, call->start_ns, call->duration_ns);
            activity->presents |= call->kind == present;
        }
    }
    map_free(&threads);
}

Activity activity_of(const Selection *selection) {
    const FrameRow *last = *array_last(&selection->frames);
    Range times = range_of(selection->frames.items[0]->start_ns,
                           span_of(last->start_ns, last->duration_ns).end);

    Activity activity = {0};
    add_gpu_work(&activity, selection, times);
    add_blocking_calls(&activity, selection, times);
    coverage_finish(&activity.gpu);
    coverage_finish(&activity.blocked);
    coverage_finish(&activity.either);
    return activity;
}

void activity_free(Activity *activity) {
    coverage_free(&activity->gpu);
    coverage_free(&activity->blocked);
    coverage_free(&activity->either);
}

// Under vsync neither processor is saturated, and the program is blocked while the GPU is idle. A
// program that works and waits by turns is limited by whichever turn is longer.
FrameBudget budget_of(const Activity *activity, const FrameRow *frame) {
    if (activity->gpu.spans.count == 0 || frame->start_ns == MISSING || frame->duration_ns <= 0) {
        return (FrameBudget){.cpu_ns = MISSING, .presentation_ns = MISSING};
    }

    Span window = span_of(frame->start_ns, frame->duration_ns);
    int64_t length = window.end - window.start;
    int64_t gpu = coverage_within(&activity->gpu, window);
    FrameBudget budget = {
        .cpu_ns = length - coverage_within(&activity->blocked, window),
        .presentation_ns =
            activity->presents ? coverage_within(&activity->either, window) - gpu : 0,
    };

    int64_t saturation = (int64_t)(SATURATED * (double)length);
    if (larger(gpu, budget.cpu_ns) < saturation && budget.presentation_ns > length - saturation) {
        budget.bound = BOUND_BY_PRESENTATION;
    } else {
        budget.bound = gpu >= budget.cpu_ns ? BOUND_BY_GPU : BOUND_BY_CPU;
    }
    return budget;
}
