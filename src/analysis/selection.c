#include "analysis/selection.h"

#include "analysis/require.h"
#include "base/units.h"

#include <inttypes.h>

static bool choose_process(Selection *selection, const Question *question) {
    int64_t wanted = MISSING;
    if (!argument_count(question->arguments, "process", &wanted, question->error)) {
        return false;
    }

    each_row (ProcessRow, process, question->model) {
        bool by_pid = wanted != MISSING && process->pid == wanted && selection->process != wanted;
        if (process->id == wanted || by_pid) {
            selection->process = process->id;
        }
    }
    if (wanted != MISSING && !selection->process) {
        fail_for_lack_of(question, "process", wanted);
        return suggest(question->error, "The system view lists the processes.");
    }
    return true;
}

// The one with the most frames among those allowed, or NULL.
static const SurfaceFrames *find_main_surface(const Selection *selection, int64_t wanted) {
    const SurfaceFrames *best = NULL;
    const Surfaces *surfaces = model_surfaces(selection->model);
    array_each (surface, surfaces) {
        if ((!selection->process || surface->process == selection->process) &&
            (wanted == MISSING || surface->surface == wanted) &&
            (!best || surface->frames.count > best->frames.count)) {
            best = surface;
        }
    }
    return best;
}

static void index_frames(Selection *selection) {
    selection->gpu_busy_ns = 0;
    array_free(&selection->frame_runs);
    selection->frame_runs = frame_runs_of(&selection->frames);
}

// Otherwise they are a stretch of the surface's own list.
static bool owns_frames(const Selection *selection) {
    return selection->frames.capacity;
}

static void drop_frames(Selection *selection) {
    if (owns_frames(selection)) {
        array_free(&selection->frames);
    }
}

static void take_frames(Selection *selection, const SurfaceFrames *surface, Range numbers) {
    selection->surface = surface;
    if (surface->in_order) {
        selection->frames = frames_within(&surface->frames, numbers, selection->times);
        return;
    }

    array_each (frame, &surface->frames) {
        if (frame_is_within(*frame, numbers, selection->times)) {
            array_add(&selection->frames, *frame);
        }
    }
}

static bool choose_frames(Selection *selection, const Question *question, const SurfaceFrames *main,
                          Range numbers) {
    take_frames(selection, main, numbers);
    if (selection->frames.count == 0 && numbers.limited) {
        return fail(question->error,
                    "%s has no frames in %" PRId64 "-%" PRId64 "%s: its last is %" PRId64 ".",
                    model_name(selection->model), numbers.first, numbers.last,
                    selection->times.limited ? " at that time" : "", main->last_number);
    }

    selection->process = main->process;
    selection->times.limited &= selection->frames.count == 0;
    index_frames(selection);
    return true;
}

static bool choose_surface(Selection *selection, const Question *question) {
    Range numbers = {0};
    int64_t surface = MISSING;
    if (!argument_range(question->arguments, "frames", &numbers, question->error) ||
        !argument_count(question->arguments, "surface", &surface, question->error)) {
        return false;
    }

    const SurfaceFrames *main = find_main_surface(selection, surface);
    if (main) {
        return choose_frames(selection, question, main, numbers);
    }
    if (surface != MISSING) {
        fail_for_lack_of(question, "surface", surface);
        return suggest(question->error, "The system view lists the surfaces.");
    }
    if (numbers.limited) {
        error_set_cause(question->error, "%s has no frames to choose from.",
                        model_name(question->model));
        return suggest(question->error, "Leave out --frames to see the whole run.");
    }
    return true;
}

static void find_foreign_queues(Selection *selection) {
    each_row (QueueRow, queue, selection->model) {
        const DeviceRow *device = model_find(selection->model, DeviceRow, queue->device);
        if (device &&
            (device->parent || (selection->process && device->process != selection->process))) {
            map_put(&selection->foreign_queues, (uint64_t)queue->id, true);
        }
    }
}

bool selection_make_quietly(Selection *selection, const Question *question) {
    *selection = (Selection){.model = question->model};
    if (!argument_times(question->arguments, &selection->times, question->error) ||
        !choose_process(selection, question) || !choose_surface(selection, question)) {
        return false;
    }
    find_foreign_queues(selection);
    return true;
}

bool selection_make(Selection *selection, const Question *question) {
    if (!selection_make_quietly(selection, question)) {
        return false;
    }
    if (selection->surface && (model_surfaces(selection->model)->count > 1 ||
                               model_rows(selection->model, TABLE_PROCESS).count > 1)) {
        report_note(question->report,
                    "This is one of several surfaces or processes. The system view "
                    "lists them; choose with --surface or --process.");
    }
    return true;
}

Selection selection_copy(const Selection *selection) {
    Selection copy = {
        .model = selection->model,
        .process = selection->process,
        .surface = selection->surface,
        .times = selection->times,
    };
    if (owns_frames(selection)) {
        array_append(&copy.frames, selection->frames.items, selection->frames.count);
    } else {
        copy.frames = selection->frames;
    }
    index_frames(&copy);
    find_foreign_queues(&copy);
    return copy;
}

void selection_free(Selection *selection) {
    drop_frames(selection);
    selection->frames = (Frames){0};
    array_free(&selection->frame_runs);
    map_free(&selection->foreign_queues);
}

bool answer_about_selection(const Question *question,
                            bool (*answer)(const Question *, Selection *)) {
    Selection selection;
    bool answered = selection_make(&selection, question) && answer(question, &selection);
    selection_free(&selection);
    return answered;
}

void selection_make_exact(Selection *selection, const Question *question) {
    argument_times(question->arguments, &selection->times, question->error);
    if (!argument_text(question->arguments, "frames") &&
        !argument_text(question->arguments, "surface")) {
        selection->frames.count = 0;
        index_frames(selection);
    }
}

Selection selection_during(const Selection *selection, Range times) {
    return (Selection){
        .model = selection->model,
        .process = selection->process,
        .times = times,
        .foreign_queues = selection->foreign_queues,
    };
}

Frames selection_frames_near(const Selection *selection, Span span) {
    return selection->surface && selection->surface->in_order
               ? frames_within(&selection->frames, (Range){0}, range_of(span.start - 1, span.end))
               : selection->frames;
}

typedef bool FrameTest(const FrameRow *frame, const void *context);

// The first frame from there on of which the test says otherwise, or the count.
static inline size_t pass_while(const Frames *frames, size_t place, bool wanted,
                                FrameTest *is_wanted, const void *context) {
    while (place < frames->count && is_wanted(frames->items[place], context) == wanted) {
        place++;
    }
    return place;
}

// Keeps the frames that pass a test, unless none does. Returns how many it dropped.
static inline size_t keep(Selection *selection, FrameTest *is_wanted, const void *context) {
    const Frames *all = &selection->frames;
    size_t first = pass_while(all, 0, false, is_wanted, context);
    size_t beyond = pass_while(all, first, true, is_wanted, context);
    if (first == all->count || beyond - first == all->count) {
        return 0;
    }

    Frames kept = {0};
    if (beyond == all->count && !owns_frames(selection)) {
        kept = (Frames){.items = all->items + first, .count = beyond - first};
    } else {
        array_expect(&kept, all->count - first);
        array_each (frame, all) {
            if (is_wanted(*frame, context)) {
                array_add(&kept, *frame);
            }
        }
    }

    size_t dropped = all->count - kept.count;
    drop_frames(selection);
    selection->frames = kept;
    index_frames(selection);
    return dropped;
}

static bool is_among(const FrameRow *frame, const void *ids) {
    return map_get(ids, (uint64_t)frame->id);
}

// This spares reading the rows of a long run.
static bool is_surely_steady(const FrameRow *frame, const SurfaceFrames *surface) {
    return surface && (!surface->last_unsteady || frame > surface->last_unsteady);
}

static bool follows_startup(const FrameRow *frame, const void *surface) {
    return is_surely_steady(frame, surface) || frame->startup != true;
}

static bool is_undisturbed(const FrameRow *frame, const void *surface) {
    return is_surely_steady(frame, surface) || frame->disturbed != true;
}

size_t selection_keep_among(Selection *selection, const Map *ids) {
    return keep(selection, is_among, ids);
}

void selection_keep_steady(Selection *selection, Report *report) {
    bool dropped_startup = keep(selection, follows_startup, selection->surface);
    int64_t disturbed = (int64_t)keep(selection, is_undisturbed, selection->surface);
    if (!report) {
        return;
    }

    if (dropped_startup) {
        report_note(report, "Frame 0 holds the start-up and is left out; see it with --frames 0.");
    }
    if (disturbed) {
        report_note(report, "Left out: %s frame%s that deep capture slowed down.",
                    format_count(disturbed).text, plural(disturbed));
    } else if (selection->frames.count && selection->frames.items[0]->disturbed == true) {
        report_note(report,
                    "Deep capture slowed these frames down, so their times are not typical.");
    }
}

EventScope selection_scope(const Selection *selection) {
    FrameRuns frames = selection->frames.count ? selection->frame_runs : (FrameRuns){0};
    return (EventScope){.model = selection->model,
                        .frames = frames,
                        .times = selection->times,
                        .foreign_queues = selection->foreign_queues};
}

Scan selection_event_scan(const Selection *selection, uint32_t kinds, uint64_t columns) {
    EventScope scope = selection_scope(selection);
    return scope_scan(&scope, kinds, columns);
}

bool selection_has_frame(const Selection *selection, Id frame) {
    return !selection->frames.count || frame_runs_hold(&selection->frame_runs, frame);
}

bool selection_has_event(const Selection *selection, const EventRow *event) {
    return selection_has_frame(selection, event->frame) &&
           !map_get(&selection->foreign_queues, (uint64_t)event->queue);
}

bool selection_has_thread(const Selection *selection, Id thread) {
    const ThreadRow *row = model_find(selection->model, ThreadRow, thread);
    return !selection->process || (row && row->process == selection->process);
}

bool selection_has_call(const Selection *selection, const CallRow *call) {
    return selection->frames.count ? selection_has_frame(selection, call->frame)
                                   : selection_has_thread(selection, call->thread);
}
