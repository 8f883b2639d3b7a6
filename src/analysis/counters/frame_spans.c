#include "analysis/counters/frame_spans.h"

// The frame after the selection's last, or NULL.
static const FrameRow *find_successor(const Selection *selection) {
    const FrameRow *last = *array_last(&selection->frames);
    each_row (FrameRow, frame, selection->model) {
        if (frame->process == last->process && frame->surface == last->surface &&
            frame->number == last->number + 1) {
            return frame;
        }
    }
    return NULL;
}

static void add_frame(FrameSpans *spans, Map *places, const FrameRow *frame) {
    array_add(spans, (FrameSpan){.number = frame->number, .cpu = frame_span(frame)});
    map_put(places, (uint64_t)frame->id, spans->count);
}

static void cover_work(FrameSpans *spans, const Map *places, const Selection *selection,
                       const Scan *scan) {
    each_scanned (EventRow, event, selection->model, scan) {
        size_t place = event->parent ? 0 : map_get(places, (uint64_t)event->frame);
        if (place && event->start_ns != MISSING &&
            !map_get(&selection->foreign_queues, (uint64_t)event->queue)) {
            Span *gpu = &spans->items[place - 1].gpu;
            Span work = span_of(event->start_ns, larger(event->duration_ns, 1));
            *gpu = span_extended(*gpu, work);
        }
    }
}

// Idle time goes to the frame before it, and time that two frames share to the later one.
static void close_gaps(FrameSpans *spans) {
    Span *previous = NULL;
    array_each (frame, spans) {
        if (!span_is_empty(frame->gpu)) {
            if (previous && frame->gpu.start > previous->start) {
                previous->end = frame->gpu.start;
            }
            previous = &frame->gpu;
        }
    }
}

FrameSpans find_frame_spans(const Selection *selection) {
    FrameSpans spans = {0};
    if (selection->frames.count == 0) {
        return spans;
    }

    Map places = {0};
    array_each (frame, &selection->frames) {
        add_frame(&spans, &places, *frame);
    }
    Scan scan = selection_event_scan(selection, ~KIND_BIT(EVENT_DRAW), OUTERMOST_BITS);
    const FrameRow *successor = find_successor(selection);
    if (successor) {
        add_frame(&spans, &places, successor);
        scan.frames.last = larger(scan.frames.last, successor->id);
    }

    cover_work(&spans, &places, selection, &scan);
    close_gaps(&spans);
    spans.count = selection->frames.count;
    map_free(&places);
    return spans;
}
