// A CPU and a GPU that wait for each other. It takes most frames to agree, so that a hitch or a
// busy machine does not pass for a habit.
#include "analysis/findings/inquiry.h"
#include "analysis/overlap.h"
#include "base/clock.h"
#include "base/units.h"

enum {
    FEWEST_WINDOWS = 4,
    WINDOWS_WITHOUT_FRAMES = 20,
    TOLERABLE_LOSS = 20, // one record in so many
};

// What share of a frame, and how long, it must be for that frame to count.
#define TURNS_SHARE 0.15
#define TURNS_TIME (250 * MICROSECOND)
#define STARVED_SHARE 0.5
#define STARVED_TIME MILLISECOND

typedef struct {
    Id frame;
    Span span;
} Window;

typedef Array(Window) Windows;

// The windows that show one habit.
typedef struct {
    int64_t count;
    int64_t cost_ns;
    int64_t length_ns;
    int64_t gpu_ns;
    int64_t waiting_ns;
    int64_t starved_ns;
    Window example; // the one nearest the middle of the run
} Habit;

// The GPU's bursts of work are dealt out in equal numbers.
static void deal_bursts(Windows *windows, const Spans *bursts) {
    size_t each = bursts->count / WINDOWS_WITHOUT_FRAMES + 1;
    for (size_t first = 0; first + each < bursts->count; first += each) {
        array_add(windows, (Window){.span = {bursts->items[first].start,
                                             bursts->items[first + each].start}});
    }
}

// Porous bursts differ too much in what they hold for their number to mean anything.
static void deal_time(Windows *windows, const Spans *bursts) {
    int64_t start = bursts->items[0].start;
    int64_t each = (array_last(bursts)->end - start) / WINDOWS_WITHOUT_FRAMES;
    for (int index = 0; index < WINDOWS_WITHOUT_FRAMES; index++, start += each) {
        array_add(windows, (Window){.span = {start, start + each}});
    }
}

static void observe(Habit *habit, Window window, const FrameBudget *budget, int64_t cost_ns,
                    bool early) {
    habit->example = early || habit->count == 0 ? window : habit->example;
    habit->count++;
    habit->cost_ns = add_clamped(habit->cost_ns, cost_ns);
    habit->length_ns = add_clamped(habit->length_ns, span_length(window.span));
    habit->gpu_ns = add_clamped(habit->gpu_ns, budget->gpu_ns);
    habit->waiting_ns = add_clamped(habit->waiting_ns, budget->waiting_ns);
    habit->starved_ns = add_clamped(habit->starved_ns, budget->starved_ns);
}

static Formatted share_of(const Habit *habit, int64_t time_ns) {
    return format_share((double)time_ns / (double)habit->length_ns);
}

static const char *extent_of(const Inquiry *inquiry, const Habit *habit) {
    int64_t frames = (int64_t)inquiry->steady.frames.count;
    return frames ? arena_format(inquiry->arena, "In %s of %s frames",
                                 format_count(habit->count).text, format_count(frames).text)
                  : "For most of the run";
}

static Finding finding_for(const Inquiry *inquiry, const Habit *habit) {
    return (Finding){
        .cost = arena_format(inquiry->arena, "up to %s", time_in_words(inquiry, habit->cost_ns)),
        .cost_ns = habit->cost_ns,
        .whole_ns = selection_duration(&inquiry->steady),
        .frame = habit->example.frame,
        .span = habit->example.span,
    };
}

static CallRow longest_wait(Model *model, const Activity *activity, Span window) {
    CallRow longest = {0};
    Text wait = model_find_text(model, "wait");
    Scan scan = {.times = range_of(window.start + 1, window.end - 1), .spares_submissions = true};
    each_scanned (CallRow, call, model, &scan) {
        if (call->kind == wait && call->duration_ns > longest.duration_ns &&
            map_get(&activity->threads, (uint64_t)call->thread)) {
            longest = *call;
        }
    }
    return longest;
}

static void report_turns(Inquiry *inquiry, const Activity *activity, const Habit *habit) {
    CallRow wait = longest_wait(inquiry->model, activity, habit->example.span);
    Finding finding = finding_for(inquiry, habit);
    finding.kind = "cpu_blocked";
    finding.title = "The CPU is blocked on the GPU, so the two take turns";
    finding.evidence = arena_format(
        inquiry->arena, "%s the CPU waits %s of the time in %s, then the GPU idles for %s.",
        extent_of(inquiry, habit), share_of(habit, habit->waiting_ns).text,
        wait.name ? model_text(inquiry->model, wait.name) : "calls",
        share_of(habit, habit->starved_ns).text);
    finding.advice = "Prepare and submit the next work before waiting for the last.";
    finding.view = "calls";
    finding.call = wait.id;
    array_add(&inquiry->findings, finding);
}

static void report_starving(Inquiry *inquiry, const Habit *habit) {
    Finding finding = finding_for(inquiry, habit);
    finding.kind = "gpu_starved";
    finding.title = "The GPU is starved: the CPU gives it work too slowly";
    finding.evidence = arena_format(
        inquiry->arena,
        "%s the GPU works %s of the time, and idles for %s while the CPU is elsewhere.",
        extent_of(inquiry, habit), share_of(habit, habit->gpu_ns).text,
        share_of(habit, habit->starved_ns).text);
    finding.advice = "Unless the program limits its own rate, speed up its CPU side; faster "
                     "shaders will not help.";
    finding.view = habit->example.frame ? "frames" : "workload";
    array_add(&inquiry->findings, finding);
}

// Work that was lost or left untimed would pass for an idle GPU.
static bool lost_much(Model *model) {
    int64_t lost = 0;
    each_row (LossRow, loss, model) {
        lost = add_clamped(lost, loss->count == MISSING ? INT64_MAX : loss->count);
    }
    return lost > (int64_t)trace_count_rows(model_trace(model), TABLE_EVENT) / TOLERABLE_LOSS;
}

static bool matters(int64_t time_ns, Window window, double share, int64_t least_ns) {
    return time_ns >= least_ns && (double)time_ns >= share * (double)span_length(window.span);
}

typedef struct {
    BudgetWalk budgets;
    int64_t windows;
    Habit turns;
    Habit starving;
} Trial;

// Overlapping the two would save the shorter of their turns. What idleness that would leave is the
// CPU's own doing.
static void hear(Trial *trial, Window window, bool early) {
    trial->windows++;
    FrameBudget budget = budget_walk_within(&trial->budgets, window.span);
    if (budget.cpu_ns == MISSING || budget.bound == BOUND_BY_PRESENTATION) {
        return;
    }

    int64_t saving = smaller(budget.waiting_ns, budget.starved_ns);
    if (matters(saving, window, TURNS_SHARE, TURNS_TIME)) {
        observe(&trial->turns, window, &budget, saving, early);
    }
    if (matters(budget.starved_ns - saving, window, STARVED_SHARE, STARVED_TIME)) {
        observe(&trial->starving, window, &budget, budget.starved_ns - saving, early);
    }
}

// No habit can still get its majority.
static bool is_decided(const Trial *trial, int64_t unheard) {
    int64_t most = larger(trial->turns.count, trial->starving.count);
    return trial->windows >= FEWEST_WINDOWS && most + unheard <= (trial->windows + unheard) / 2;
}

static void hear_frames(Trial *trial, const Frames *frames) {
    array_each (frame, frames) {
        if (is_decided(trial, frames->items + frames->count - frame)) {
            break;
        }
        if ((*frame)->gpu_busy_ns != MISSING) {
            hear(trial, (Window){(*frame)->id, frame_span(*frame)},
                 frame <= frames->items + frames->count / 2);
        }
    }
}

static void hear_bursts(Trial *trial, const Coverage *gpu) {
    Windows windows = {0};
    (gpu->porous ? deal_time : deal_bursts)(&windows, &gpu->spans);
    array_each (window, &windows) {
        hear(trial, *window, window <= windows.items + windows.count / 2);
    }
    array_free(&windows);
}

static void judge(Inquiry *inquiry, const Trial *trial) {
    if (trial->turns.count > trial->windows / 2) {
        report_turns(inquiry, inquiry->activity, &trial->turns);
    }
    if (trial->starving.count > trial->windows / 2) {
        report_starving(inquiry, &trial->starving);
    }
    note_if_estimated(inquiry->report, inquiry->activity);
}

bool can_judge_pacing(const Inquiry *inquiry) {
    const Frames *frames = &inquiry->steady.frames;
    return (!frames->count || is_steady(frames->items[0])) && !lost_much(inquiry->model);
}

void look_at_pacing(Inquiry *inquiry) {
    if (!can_judge_pacing(inquiry)) {
        report_note(inquiry->report, "Whether CPU and GPU wait for each other is not judged: that "
                                     "takes ordinary frames, and nearly all of their work timed.");
        return;
    }

    Trial trial = {.budgets = budget_walk(inquiry->activity)};
    if (inquiry->steady.frames.count) {
        hear_frames(&trial, &inquiry->steady.frames);
    } else {
        hear_bursts(&trial, &inquiry->activity->gpu);
    }
    if (trial.windows >= FEWEST_WINDOWS) {
        judge(inquiry, &trial);
    }
}
