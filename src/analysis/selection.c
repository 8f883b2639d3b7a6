#include "analysis/selection.h"

#include "base/hash.h"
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
        error_set_cause(question->error, "%s has no process %" PRId64 ".",
                        model_name(question->model), wanted);
        return suggest(question->error, "The system view lists the processes.");
    }
    return true;
}

static bool share_a_surface(const FrameRow *one, const FrameRow *other) {
    return one->process == other->process && one->surface == other->surface;
}

// A frame of the surface with the most frames among those allowed, or NULL.
static const FrameRow *find_main_surface(const Selection *selection, int64_t surface) {
    Map counts = {0};
    const FrameRow *best = NULL;
    uint64_t best_count = 0;

    Rows rows = model_rows(selection->model, TABLE_FRAME);
    const FrameRow *end = (const FrameRow *)rows.items + rows.count;
    for (const FrameRow *first = rows.items, *beyond = first; first < end; first = beyond) {
        while (beyond < end && share_a_surface(first, beyond)) {
            beyond++;
        }
        if ((selection->process && first->process != selection->process) ||
            (surface != MISSING && first->surface != surface)) {
            continue;
        }

        uint64_t key = hash_add_number((uint64_t)first->process, (uint64_t)first->surface);
        uint64_t count = map_get(&counts, key) + (uint64_t)(beyond - first);
        map_put(&counts, key, count);
        if (count > best_count) {
            best = first;
            best_count = count;
        }
    }
    map_free(&counts);
    return best;
}

static void index_frames(Selection *selection) {
    selection->gpu_busy_ns = 0;
    selection->frame_runs.count = 0;
    const FrameRow *previous = NULL;
    array_each (frame, &selection->frames) {
        frame_runs_add(&selection->frame_runs, previous, *frame);
        previous = *frame;
    }
}

static bool touches(const FrameRow *frame, Range times) {
    Span span = span_of(frame->start_ns, frame->duration_ns);
    return range_meets(times, span.start, larger(span.start, span.end - 1));
}

static bool choose_frames(Selection *selection, const Question *question, const FrameRow *main,
                          Range numbers) {
    int64_t last = 0;
    size_t elsewhere = 0;
    each_row (FrameRow, frame, selection->model) {
        bool on_surface = share_a_surface(frame, main);
        elsewhere += !on_surface;
        last = on_surface ? larger(last, frame->number) : last;
        if (on_surface && range_holds(numbers, frame->number) && touches(frame, selection->times)) {
            array_add(&selection->frames, frame);
        }
    }
    if (selection->frames.count == 0 && numbers.limited) {
        return fail(question->error,
                    "%s has no frames in %" PRId64 "-%" PRId64 "%s: its last is %" PRId64 ".",
                    model_name(selection->model), numbers.first, numbers.last,
                    selection->times.limited ? " at that time" : "", last);
    }

    if (elsewhere || model_rows(selection->model, TABLE_PROCESS).count > 1) {
        report_note(question->report,
                    "This is one of several surfaces or processes. The system view "
                    "lists them; choose with --surface or --process.");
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

    const FrameRow *main = find_main_surface(selection, surface);
    if (main) {
        return choose_frames(selection, question, main, numbers);
    }
    if (surface != MISSING) {
        error_set_cause(question->error, "%s has no surface %" PRId64 ".",
                        model_name(question->model), surface);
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

bool selection_make(Selection *selection, const Question *question) {
    *selection = (Selection){.model = question->model};
    if (!argument_times(question->arguments, &selection->times, question->error) ||
        !choose_process(selection, question) || !choose_surface(selection, question)) {
        return false;
    }
    find_foreign_queues(selection);
    return true;
}

Selection selection_copy(const Selection *selection) {
    Selection copy = {
        .model = selection->model, .process = selection->process, .times = selection->times};
    array_append(&copy.frames, selection->frames.items, selection->frames.count);
    index_frames(&copy);
    find_foreign_queues(&copy);
    return copy;
}

void selection_free(Selection *selection) {
    array_free(&selection->frames);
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

// Keeps the frames that pass a test, unless none does. Returns how many it dropped.
static size_t keep(Selection *selection, bool (*is_wanted)(const FrameRow *, const Map *),
                   const Map *ids) {
    size_t kept = 0;
    array_each (frame, &selection->frames) {
        if (is_wanted(*frame, ids)) {
            selection->frames.items[kept++] = *frame;
        }
    }

    size_t dropped = kept ? selection->frames.count - kept : 0;
    if (dropped) {
        selection->frames.count = kept;
        index_frames(selection);
    }
    return dropped;
}

static bool is_among(const FrameRow *frame, const Map *ids) {
    return map_get(ids, (uint64_t)frame->id);
}

static bool follows_startup(const FrameRow *frame, const Map *unused) {
    (void)unused;
    return frame->startup != true;
}

static bool is_undisturbed(const FrameRow *frame, const Map *unused) {
    (void)unused;
    return frame->disturbed != true;
}

size_t selection_keep_among(Selection *selection, const Map *ids) {
    return keep(selection, is_among, ids);
}

void selection_keep_steady(Selection *selection, Report *report) {
    bool dropped_startup = keep(selection, follows_startup, NULL);
    int64_t disturbed = (int64_t)keep(selection, is_undisturbed, NULL);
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
    return (EventScope){selection->model, selection->frame_runs, selection->times,
                        selection->foreign_queues};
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

bool selection_has_call(const Selection *selection, const CallRow *call) {
    if (selection->frames.count) {
        return selection_has_frame(selection, call->frame);
    }
    const ThreadRow *thread = model_find(selection->model, ThreadRow, call->thread);
    return !selection->process || (thread && thread->process == selection->process);
}
