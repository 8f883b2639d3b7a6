#include "analysis/selection.h"

#include "analysis/run.h"
#include "base/hash.h"
#include "base/units.h"
#include "model/spans.h"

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

// A frame of the surface with the most frames among those allowed, or NULL.
static const FrameRow *find_main_surface(const Selection *selection, int64_t surface) {
    Map counts = {0};
    const FrameRow *best = NULL;
    uint64_t best_count = 0;

    each_row (FrameRow, frame, selection->model) {
        if ((selection->process && frame->process != selection->process) ||
            (surface != MISSING && frame->surface != surface)) {
            continue;
        }

        uint64_t key = hash_add_number((uint64_t)frame->process, (uint64_t)frame->surface);
        uint64_t count = map_get(&counts, key) + 1;
        map_put(&counts, key, count);
        if (count > best_count) {
            best = frame;
            best_count = count;
        }
    }
    map_free(&counts);
    return best;
}

static void index_frames(Selection *selection) {
    map_free(&selection->frame_ids);
    array_each (frame, &selection->frames) {
        map_put(&selection->frame_ids, (uint64_t)(*frame)->id, true);
    }
}

static bool choose_frames(Selection *selection, const Question *question, const FrameRow *main,
                          Range numbers) {
    int64_t last = 0;
    size_t elsewhere = 0;
    each_row (FrameRow, frame, selection->model) {
        bool on_surface = frame->process == main->process && frame->surface == main->surface;
        elsewhere += !on_surface;
        last = on_surface ? larger(last, frame->number) : last;
        if (on_surface && range_holds(numbers, frame->number)) {
            array_add(&selection->frames, frame);
        }
    }
    if (selection->frames.count == 0) {
        return fail(question->error,
                    "%s has no frames in %" PRId64 "-%" PRId64 ": its last is %" PRId64 ".",
                    model_name(selection->model), numbers.first, numbers.last, last);
    }

    if (elsewhere || model_rows(selection->model, TABLE_PROCESS).count > 1) {
        report_note(question->report,
                    "This is one of several surfaces or processes. The system view "
                    "lists them; choose with --surface or --process.");
    }
    selection->process = main->process;
    index_frames(selection);
    return true;
}

bool selection_make(Selection *selection, const Question *question) {
    *selection = (Selection){.model = question->model};
    Range numbers = {0};
    int64_t surface = MISSING;
    if (!argument_range(question->arguments, "frames", &numbers, question->error) ||
        !argument_count(question->arguments, "surface", &surface, question->error) ||
        !choose_process(selection, question)) {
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

void selection_free(Selection *selection) {
    array_free(&selection->frames);
    map_free(&selection->frame_ids);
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

Scan selection_event_scan(const Selection *selection, uint32_t kinds, uint64_t columns) {
    Scan scan = {.kinds = kinds};
    if (columns) {
        scan.columns = columns | COLUMN_BIT(EventRow, frame) | COLUMN_BIT(EventRow, queue);
    }
    if (selection->frames.count) {
        scan.frames =
            range_of(selection->frames.items[0]->id, (*array_last(&selection->frames))->id);
    }
    return scan;
}

bool selection_has_event(const Selection *selection, const EventRow *event) {
    if (selection->frames.count && !map_get(&selection->frame_ids, (uint64_t)event->frame)) {
        return false;
    }

    const QueueRow *queue = model_find(selection->model, QueueRow, event->queue);
    const DeviceRow *device = queue ? model_find(selection->model, DeviceRow, queue->device) : NULL;
    return !device ||
           (!device->parent && (!selection->process || device->process == selection->process));
}

bool selection_has_call(const Selection *selection, const CallRow *call) {
    if (selection->frames.count) {
        return map_get(&selection->frame_ids, (uint64_t)call->frame);
    }
    const ThreadRow *thread = model_find(selection->model, ThreadRow, call->thread);
    return !selection->process || (thread && thread->process == selection->process);
}

int64_t selection_gpu_busy(const Selection *selection) {
    Spans spans = {0};
    Scan scan = selection_event_scan(selection, ~KIND_BIT(EVENT_DRAW),
                                     COLUMN_BIT(EventRow, parent) | COLUMN_BIT(EventRow, start_ns) |
                                         COLUMN_BIT(EventRow, duration_ns));
    each_scanned (EventRow, event, selection->model, &scan) {
        if (!event->parent && event->start_ns != MISSING && selection_has_event(selection, event)) {
            array_add(&spans, span_of(event->start_ns, event->duration_ns));
        }
    }

    int64_t busy = spans.count ? busy_time(spans.items, spans.count) : MISSING;
    array_free(&spans);
    return busy;
}

int64_t selection_duration(const Selection *selection) {
    int64_t total = selection->frames.count ? 0 : run_duration(selection->model);
    array_each (frame, &selection->frames) {
        total = add_clamped(total, larger((*frame)->duration_ns, 0));
    }
    return total;
}
