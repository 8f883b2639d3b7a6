#include "analysis/bound.h"

#include "analysis/overlap.h"
#include "model/errand.h"
#include "model/work.h"

// A processor that is busy for this much of a frame is its limit, whatever else happens.
#define SATURATED 0.85
#define UNPAUSED 0.97

const char *bound_name(Bound bound) {
    static const char *const names[BOUND_KINDS] = {NULL, "CPU", "GPU", "presentation"};
    return names[bound];
}

static void add_span(Coverage *coverage, int64_t start, int64_t duration) {
    if (start != MISSING) {
        array_add(&coverage->spans, span_of(start, duration));
    }
}

static Scan call_scan(const Selection *process) {
    return (Scan){
        .times = process->times,
        .spares_submissions = true,
        .columns = COLUMN_BIT(CallRow, thread) | COLUMN_BIT(CallRow, kind) |
                   COLUMN_BIT(CallRow, start_ns) | COLUMN_BIT(CallRow, duration_ns),
    };
}

static void add_frame_threads(Activity *activity, const Selection *selection) {
    if (selection->frames.count && selection->surface && selection->surface->only_thread) {
        map_put(&activity->threads, (uint64_t)selection->surface->only_thread, true);
        return;
    }
    array_each (frame, &selection->frames) {
        map_put(&activity->threads, (uint64_t)(*frame)->thread, true);
    }
}

static void add_submitting_threads(Activity *activity, const Selection *process) {
    Text submit = model_find_text(process->model, "submit");
    Scan scan = call_scan(process);
    each_scanned (CallRow, call, process->model, &scan) {
        if (call->kind == submit && selection_has_call(process, call)) {
            map_put(&activity->threads, (uint64_t)call->thread, true);
        }
    }
}

// A search for the calls of the threads that pace a process.
typedef struct {
    Activity *activity;
    Scan scan;
    size_t frames;
    Text wait;
    Text acquire;
    Text present;
    Text compile;
} CallSearch;

static void add_call(const CallSearch *search, const CallRow *call) {
    Activity *activity = search->activity;
    Text kind = call->kind;
    activity->has_calls = true;
    activity->presents |= kind == search->present;
    if (kind == search->wait || kind == search->acquire || kind == search->present) {
        add_span(&activity->blocked, call->start_ns, call->duration_ns);
    }
    if (kind == search->wait || kind == search->compile) {
        add_span(kind == search->wait ? &activity->waiting : &activity->compiling, call->start_ns,
                 call->duration_ns);
    }
}

static void add_calls(Model *model, void *context) {
    const CallSearch *search = context;
    Activity *activity = search->activity;
    coverage_expect(&activity->blocked, search->frames);
    each_scanned (CallRow, call, model, &search->scan) {
        if (map_get(&activity->threads, (uint64_t)call->thread)) {
            add_call(search, call);
        }
    }

    coverage_finish(&activity->blocked);
    coverage_finish(&activity->waiting);
    coverage_finish(&activity->compiling);
}

static void forget_calls(Activity *activity) {
    coverage_free(&activity->blocked);
    coverage_free(&activity->waiting);
    coverage_free(&activity->compiling);
}

Activity activity_of(const Selection *selection) {
    Model *model = selection->model;
    Selection process = selection_during(selection, selection_extent(selection));
    Activity activity = {0};
    add_frame_threads(&activity, selection);
    if (activity.threads.count == 0) {
        add_submitting_threads(&activity, &process);
    }

    CallSearch search = {
        .activity = &activity,
        .scan = call_scan(&process),
        .frames = selection->frames.count,
        .wait = model_find_text(model, "wait"),
        .acquire = model_find_text(model, "acquire"),
        .present = model_find_text(model, "present"),
        .compile = model_find_text(model, "compile"),
    };
    Errand *errand = errand_start(model, search.frames, add_calls, &search);
    EventScope scope = selection_scope(&process);
    activity.gpu = gpu_work(&scope);
    if (!errand_finish(errand)) {
        forget_calls(&activity);
        add_calls(model, &search);
    }
    return activity;
}

void note_if_estimated(Report *report, const Activity *activity) {
    if (activity->gpu.porous) {
        report_note(report, "With this many events, who waits for whom is an estimate that evens "
                            "out the GPU's shortest pauses. In a shorter range it is exact.");
    }
}

void activity_free(Activity *activity) {
    coverage_free(&activity->gpu);
    forget_calls(activity);
    map_free(&activity->threads);
}

// Under vsync neither processor is saturated, and the program is blocked while the GPU is idle. A
// program that works and waits by turns is limited by whichever turn is longer. One that polls
// looks busy throughout, so a GPU without a pause decides.
Bound bound_of(const FrameBudget *budget, int64_t length) {
    int64_t saturation = (int64_t)(SATURATED * (double)length);
    if (budget->cpu_ns == MISSING) {
        return budget->gpu_ns >= saturation ? BOUND_BY_GPU : BOUND_UNKNOWN;
    }
    if (larger(budget->gpu_ns, budget->cpu_ns) < saturation &&
        budget->presentation_ns > length - saturation) {
        return BOUND_BY_PRESENTATION;
    }
    bool unpaused = (double)budget->gpu_ns >= UNPAUSED * (double)length;
    return unpaused || budget->gpu_ns >= budget->cpu_ns ? BOUND_BY_GPU : BOUND_BY_CPU;
}

static const FrameBudget unknown_budget = {MISSING, MISSING, MISSING,
                                           MISSING, MISSING, BOUND_UNKNOWN};

BudgetWalk budget_walk(const Activity *activity) {
    return (BudgetWalk){
        .activity = activity,
        .gpu = {.coverage = &activity->gpu},
        .blocked = {.coverage = &activity->blocked},
        .waiting = {.coverage = &activity->waiting},
    };
}

FrameBudget budget_walk_within(BudgetWalk *walk, Span window) {
    const Activity *activity = walk->activity;
    FrameBudget budget = unknown_budget;
    int64_t length = window.end - window.start;
    if (activity->gpu.spans.count == 0 || length <= 0) {
        return budget;
    }

    int64_t gpu_before = coverage_walk_until(&walk->gpu, window.start);
    CoverageWalk while_waiting = walk->gpu;
    Overlap blocked = overlap_within(&walk->blocked, &walk->gpu, window);
    budget.gpu_ns = coverage_walk_until(&walk->gpu, window.end) - gpu_before;
    if (activity->has_calls) {
        int64_t both_idle = blocked.by_sparse - blocked.by_both;
        budget.cpu_ns = length - blocked.by_sparse;
        budget.presentation_ns = activity->presents ? both_idle : 0;
        budget.waiting_ns = overlap_within(&walk->waiting, &while_waiting, window).by_both;
        budget.starved_ns = length - budget.gpu_ns - both_idle;
    }
    budget.bound = bound_of(&budget, length);
    return budget;
}

// Another tool's file may give each frame's GPU time, and no events.
FrameBudget budget_walk_frame(BudgetWalk *walk, const FrameRow *frame) {
    if (frame->start_ns == MISSING || frame->duration_ns <= 0) {
        return unknown_budget;
    }

    FrameBudget budget = budget_walk_within(walk, frame_span(frame));
    if (budget.gpu_ns == MISSING) {
        budget.gpu_ns = frame->gpu_busy_ns;
        budget.bound = bound_of(&budget, frame->duration_ns);
    }
    return budget;
}

FrameBudget budget_within(const Activity *activity, Span window) {
    BudgetWalk walk = budget_walk(activity);
    return budget_walk_within(&walk, window);
}

FrameBudget budget_of(const Activity *activity, const FrameRow *frame) {
    BudgetWalk walk = budget_walk(activity);
    return budget_walk_frame(&walk, frame);
}
