// Ranks make the same exchanges in the same order. With frames, the last of each frame is matched
// by the frame's number, so recordings may begin at different steps. Without, it takes equal
// counts.
#include "merge/collectives.h"

#include "analysis/training/job.h"
#include "base/span.h"
#include "model/cursor.h"
#include "model/surfaces.h"
#include "wire/training.h"

enum {
    MOST_ENDS = 1 << 18
};

// Those of a trace's first rank.
typedef struct {
    Model *model;
    Id process;
    int64_t rank;
    Durations ends; // in order
    Map last_ends;  // by a frame's number + 1
} Collectives;

static void add_end(Collectives *found, const FrameRow *frame, int64_t end_ns) {
    if (found->ends.count < MOST_ENDS) {
        array_add(&found->ends, end_ns);
    }

    uint64_t key = frame && frame->number >= 0 ? (uint64_t)frame->number + 1 : 0;
    if (key && end_ns > (int64_t)map_get(&found->last_ends, key)) {
        map_put(&found->last_ends, key, (uint64_t)end_ns);
    }
}

static void find_kernels(Collectives *found) {
    Model *model = found->model;
    Map communicating = communicating_pipelines(model);
    if (communicating.count == 0) {
        return;
    }

    each_scanned (EventRow, event, model, &(Scan){.kinds = KIND_BIT(EVENT_DISPATCH)}) {
        if (!map_get(&communicating, (uint64_t)event->pipeline) || event->start_ns == MISSING) {
            continue;
        }
        const PipelineRow *pipeline = model_find(model, PipelineRow, event->pipeline);
        const DeviceRow *device = pipeline ? model_find(model, DeviceRow, pipeline->device) : NULL;
        if (device && device->process == found->process) {
            add_end(found, model_find(model, FrameRow, event->frame),
                    span_of(event->start_ns, event->duration_ns).end);
        }
    }
    map_free(&communicating);
}

static const FrameRow *frame_at(const Frames *frames, int64_t time_ns) {
    Frames found = frames_within(frames, (Range){0}, range_of(time_ns, time_ns));
    return found.count ? found.items[0] : NULL;
}

static void find_zones(Collectives *found) {
    Model *model = found->model;
    Frames frames = {0};
    array_each (surface, model_surfaces(model)) {
        frames = surface->process == found->process && surface->in_order ? surface->frames : frames;
    }

    Text kind = model_find_text(model, KIND_COMMUNICATION);
    each_scanned (ZoneRow, zone, model, NULL) {
        const ThreadRow *thread =
            zone->kind == kind ? model_find(model, ThreadRow, zone->thread) : NULL;
        if (thread && thread->process == found->process && zone->start_ns != MISSING) {
            Span span = span_of(zone->start_ns, zone->duration_ns);
            add_end(found, frames.count ? frame_at(&frames, span.start) : NULL, span.end);
        }
    }
}

static Collectives collectives_of(Model *model) {
    Collectives found = {.model = model, .rank = MISSING};
    each_row (ProcessRow, process, model) {
        int64_t rank = found.ends.count ? MISSING : rank_of(model, process->id);
        if (rank != MISSING) {
            found.process = process->id;
            found.rank = rank;
            find_kernels(&found);
            find_zones(&found);
        }
    }
    durations_sort(&found.ends);
    return found;
}

static Durations match(const Collectives *one, const Collectives *other) {
    Durations offsets = {0};
    for (size_t index = 0; index < one->last_ends.capacity; index++) {
        MapEntry entry = one->last_ends.entries[index];
        uint64_t end = entry.key ? map_get(&other->last_ends, entry.key) : 0;
        if (end) {
            array_add(&offsets, (int64_t)entry.value - (int64_t)end);
        }
    }

    bool by_order = !one->last_ends.count && !other->last_ends.count &&
                    one->ends.count == other->ends.count && one->ends.count < MOST_ENDS;
    for (size_t index = 0; by_order && index < one->ends.count; index++) {
        array_add(&offsets, one->ends.items[index] - other->ends.items[index]);
    }
    return offsets;
}

static void collectives_free(Collectives *collectives) {
    array_free(&collectives->ends);
    map_free(&collectives->last_ends);
}

Durations collective_offsets(Model *reference, Model *model) {
    Collectives one = collectives_of(reference);
    Collectives other = collectives_of(model);
    Durations offsets = one.rank != other.rank ? match(&one, &other) : (Durations){0};
    collectives_free(&one);
    collectives_free(&other);
    return offsets;
}
