#include "model/surfaces.h"

#include "base/hash.h"
#include "model/loaded.h"

// From a frame's first moment to its last, which is before the next frame's first.
static Bounds moments_of(const FrameRow *frame) {
    Span span = span_of(frame->start_ns, frame->duration_ns);
    return (Bounds){span.start, larger(span.start, span.end - 1)};
}

static bool follows(const FrameRow *frame, const FrameRow *previous) {
    return frame->number >= previous->number &&
           moments_of(frame).first >= moments_of(previous).first &&
           moments_of(frame).last >= moments_of(previous).last;
}

static SurfaceFrames *surface_of(Surfaces *surfaces, Map *places, const FrameRow *frame) {
    uint64_t key = hash_add_number((uint64_t)frame->process, (uint64_t)frame->surface);
    if (!map_get(places, key)) {
        array_add(surfaces, (SurfaceFrames){frame->process, frame->surface,
                                            .only_thread = frame->thread, .in_order = true});
        map_put(places, key, surfaces->count);
    }
    return &surfaces->items[map_get(places, key) - 1];
}

static void list_surfaces(Model *model, Surfaces *surfaces) {
    Map places = {0};
    SurfaceFrames *own = NULL;
    each_row (FrameRow, frame, model) {
        if (!own || own->process != frame->process || own->surface != frame->surface) {
            own = surface_of(surfaces, &places, frame);
        }

        own->in_order &= own->frames.count == 0 || follows(frame, *array_last(&own->frames));
        own->last_number = larger(own->last_number, frame->number);
        own->only_thread = own->only_thread == frame->thread ? frame->thread : 0;
        if (frame->startup == true || frame->disturbed == true) {
            own->last_unsteady = frame;
        }
        array_add(&own->frames, frame);
    }
    map_free(&places);
}

const Surfaces *model_surfaces(Model *model) {
    if (model->frames.surfaces.count == 0) {
        list_surfaces(model, &model->frames.surfaces);
    }
    return &model->frames.surfaces;
}

void surfaces_free(Surfaces *surfaces) {
    array_each (surface, surfaces) {
        array_free(&surface->frames);
    }
    array_free(surfaces);
}

// -1 for a frame before the ranges, 1 for one after them.
static int place_against(const FrameRow *frame, Range numbers, Range times) {
    Bounds moments = moments_of(frame);
    if ((numbers.limited && frame->number > numbers.last) ||
        (times.limited && moments.first > times.last)) {
        return 1;
    }
    return -((numbers.limited && frame->number < numbers.first) ||
             (times.limited && moments.last < times.first));
}

bool frame_is_within(const FrameRow *frame, Range numbers, Range times) {
    return place_against(frame, numbers, times) == 0;
}

static size_t count_placed_below(const Frames *frames, Range numbers, Range times, int place) {
    size_t first = 0;
    size_t beyond = frames->count;
    while (first < beyond) {
        size_t middle = first + (beyond - first) / 2;
        if (place_against(frames->items[middle], numbers, times) < place) {
            first = middle + 1;
        } else {
            beyond = middle;
        }
    }
    return first;
}

Frames frames_within(const Frames *frames, Range numbers, Range times) {
    size_t first = count_placed_below(frames, numbers, times, 0);
    size_t beyond = count_placed_below(frames, numbers, times, 1);
    return first < beyond ? (Frames){.items = frames->items + first, .count = beyond - first}
                          : (Frames){0};
}
