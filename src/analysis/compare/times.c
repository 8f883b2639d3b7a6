// Turns a run's frames and events into a series of times for each subject.
#include "analysis/compare/paths.h"
#include "analysis/compare/subjects.h"
#include "base/hash.h"

#include <inttypes.h>

// Neighbouring frames of a longer run share a slot, so that memory does not grow with its length.
enum {
    MOST_SLOTS = 2000
};

typedef struct {
    size_t subject;
    Values values;
} Series;

typedef struct {
    Subjects *subjects;
    Model *model;
    Paths paths;
    Arena arena;
    Array(Series *) series;
    Map by_subject;  // these two hold a series
    Map by_identity; // by what a subject is within this run

    Map slots; // + 1, by frame id
    size_t slot_count;
    size_t frames_per_slot;
} Timing;

// Frames whose GPU work was not timed would count as frames without any.
static void assign_slots(Timing *timing, const Frames *frames) {
    size_t timed = 0;
    array_each (frame, frames) {
        timed += (*frame)->gpu_busy_ns != MISSING;
    }
    timing->frames_per_slot = timed / MOST_SLOTS + 1;
    timing->slot_count = timed / timing->frames_per_slot;

    size_t number = 0;
    array_each (frame, frames) {
        if ((*frame)->gpu_busy_ns != MISSING &&
            number / timing->frames_per_slot < timing->slot_count) {
            map_put(&timing->slots, (uint64_t)(*frame)->id, number++ / timing->frames_per_slot + 1);
        }
    }
}

static Series *find_series(Timing *timing, SubjectKind kind, const char *name) {
    size_t subject = subjects_find(timing->subjects, kind, *name ? name : "(unnamed)");
    Series *series = (Series *)(uintptr_t)map_get(&timing->by_subject, subject + 1);
    if (!series) {
        series = arena_new(&timing->arena, Series, 1);
        series->subject = subject;
        while (series->values.count < timing->slot_count) {
            array_add(&series->values, 0);
        }
        array_add(&timing->series, series);
        map_put(&timing->by_subject, subject + 1, (uintptr_t)series);
    }
    return series;
}

// By name if it has one, since editing a shader changes the hash.
static const char *pipeline_name(Timing *timing, Id id) {
    const PipelineRow *pipeline = model_find(timing->model, PipelineRow, id);
    if (!pipeline) {
        return "";
    }
    return pipeline->name ? model_text(timing->model, pipeline->name)
                          : arena_format(&timing->arena, "%016" PRIx64, pipeline->hash);
}

static void add_time(Timing *timing, SubjectKind kind, const EventRow *event) {
    const char *path = kind == SUBJECT_PIPELINE ? NULL : path_of(&timing->paths, event);
    uint64_t identity = hash_add_number(kind, path ? (uintptr_t)path : (uint64_t)event->pipeline);
    Series *series = (Series *)(uintptr_t)map_get(&timing->by_identity, identity);
    if (!series) {
        series = find_series(timing, kind, path ? path : pipeline_name(timing, event->pipeline));
        map_put(&timing->by_identity, identity, (uintptr_t)series);
    }

    Values *values = &series->values;
    size_t slot = map_get(&timing->slots, (uint64_t)event->frame);
    if (slot) {
        values->items[slot - 1] += (double)event->duration_ns / (double)timing->frames_per_slot;
    } else {
        array_add(values, (double)event->duration_ns);
    }
}

static void add_event(Timing *timing, const EventRow *event) {
    if (event->pipeline) {
        add_time(timing, SUBJECT_PIPELINE, event);
    }
    if (event->kind == EVENT_PASS || event->kind == EVENT_LABEL) {
        add_time(timing, event->kind == EVENT_PASS ? SUBJECT_PASS : SUBJECT_LABEL, event);
    } else if (!event->pipeline && event->kind != EVENT_DRAW) {
        add_time(timing, SUBJECT_COMMAND, event);
    }
}

static void measure_parts(Subjects *subjects, SideIndex side, const Selection *selection) {
    Timing timing = {.subjects = subjects, .model = selection->model, .paths = paths_of(selection)};
    bool by_frame = selection->frames.count;
    assign_slots(&timing, &selection->frames);

    uint32_t wrappers = KIND_BIT(EVENT_SUBMIT) | KIND_BIT(EVENT_COMMAND_BUFFER);
    Scan scan = selection_event_scan(
        selection, ~(wrappers | KIND_BIT(EVENT_BARRIER)),
        COLUMN_BIT(EventRow, parent) | COLUMN_BIT(EventRow, name) | COLUMN_BIT(EventRow, label) |
            COLUMN_BIT(EventRow, pipeline) | COLUMN_BIT(EventRow, duration_ns));
    each_scanned (EventRow, event, selection->model, &scan) {
        bool has_slot = !by_frame || map_get(&timing.slots, (uint64_t)event->frame);
        if (event->duration_ns >= 0 && has_slot && selection_has_event(selection, event)) {
            add_event(&timing, event);
        }
    }

    array_each (each, &timing.series) {
        Series *series = *each;
        subjects_watch(subjects, series->subject, side, &series->values);
        Measurement measurement = {estimate_mean(series->values.items, series->values.count, true),
                                   .repeats = by_frame ? 1 : (double)series->values.count};
        subjects_record(subjects, series->subject, side, measurement);
        array_free(&series->values);
    }

    paths_free(&timing.paths);
    arena_free(&timing.arena);
    array_free(&timing.series);
    map_free(&timing.by_subject);
    map_free(&timing.by_identity);
    map_free(&timing.slots);
}

static void add_known(Values *values, int64_t time) {
    if (time >= 0) {
        array_add(values, (double)time);
    }
}

// Spikes count here, since more hitches are a regression too. Frees the values.
static void measure_overall(Subjects *subjects, SideIndex side, const char *name, Values *values) {
    if (values->count) {
        size_t place = subjects_find(subjects, SUBJECT_OVERALL, name);
        subjects_watch(subjects, place, side, values);
        subjects_record(subjects, place, side,
                        (Measurement){estimate_mean(values->items, values->count, false), 1});
    }
    array_free(values);
}

void measure_times(Subjects *subjects, SideIndex side, const Selection *selection) {
    Values durations = {0};
    Values busy = {0};
    array_each (frame, &selection->frames) {
        add_known(&durations, (*frame)->duration_ns);
        add_known(&busy, (*frame)->gpu_busy_ns);
    }
    if (selection->frames.count == 0) {
        add_known(&busy, selection_gpu_busy(selection));
    }

    measure_overall(subjects, side, "frame time", &durations);
    measure_overall(subjects, side, GPU_BUSY, &busy);
    measure_parts(subjects, side, selection);
}
