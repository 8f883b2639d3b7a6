#include "model/totals.h"

#include "model/loaded.h"

// Counts on from the lane of all other events into that of draws. NULL past the last.
static Segment *event_segment(Model *model, size_t number) {
    Segments others = trace_segments(model_trace(model), TABLE_EVENT);
    Segments draws = trace_segments(model_trace(model), DRAW_LANE);
    if (number < others.count) {
        return &others.items[number];
    }
    return number - others.count < draws.count ? &draws.items[number - others.count] : NULL;
}

static bool has_run_around(const FrameRuns *runs, Bounds frames) {
    const Bounds *run = frame_run_near(runs, frames.first);
    return run->first <= frames.first && frames.last <= run->last;
}

// Whether all that the scope's queues did in the segment is for its frames.
static bool has_all_frames(const EventScope *scope, Segment *segment, Bytes *shares) {
    Map *framed = &scope->model->framed_segments;
    if (scope->frames.count == 0 || (map_get(framed, (uintptr_t)segment) &&
                                     has_run_around(&scope->frames, segment->contents.frames))) {
        return true;
    }
    if (!scope_read_part(scope, segment, PART_SHARES, shares)) {
        return false;
    }

    bool is_framed = true;
    each_in_part (FrameShare, share, shares) {
        Id frame = frames_resolve(scope->model, share->frame);
        if (scope_has_queue(scope, share->queue) && !scope_has_frame(scope, frame)) {
            return false;
        }
        is_framed &= frame && frame == share->frame;
    }
    map_put(framed, (uintptr_t)segment, is_framed);
    return true;
}

static void begin_segment(TotalCursor *cursor, Segment *segment) {
    const EventScope *scope = &cursor->scope;
    cursor->position = 0;
    if (has_all_frames(scope, segment, &cursor->totals) &&
        scope_read_part(scope, segment, PART_TOTALS, &cursor->totals)) {
        return;
    }

    Scan scan = scope_scan(scope, cursor->kinds, TOTALLED_EVENT_COLUMNS);
    scan.segment = segment;
    cursor->totals.count = 0;
    cursor->scanning = true;
    cursor->events = cursor_open(scope->model, TABLE_EVENT, &scan);
    if (cursor->kinds & KIND_BIT(EVENT_BARRIER)) {
        cursor->last_barrier = barrier_before_segment(model_trace(scope->model), segment);
    }
}

// A file may hold anything, and totals are added to each other.
static bool is_wanted(const TotalCursor *cursor, const Total *total) {
    bool sound =
        (uint64_t)total->kind < EVENT_KIND_COUNT && total->count > 0 && total->count <= UINT32_MAX;
    return sound && (cursor->kinds & KIND_BIT(total->kind)) &&
           scope_has_queue(&cursor->scope, total->queue) &&
           !(cursor->scope.times.limited && (total->traits & TRAIT_NO_START));
}

static const Total *next_of_digest(TotalCursor *cursor) {
    cursor->event = NULL;
    while (cursor->position < cursor->totals.count) {
        const Total *total = (const Total *)(cursor->totals.items + cursor->position);
        cursor->position += sizeof *total;
        if (is_wanted(cursor, total)) {
            return total;
        }
    }
    return NULL;
}

static const Total *next_of_rows(TotalCursor *cursor) {
    while ((cursor->event = cursor_next(&cursor->events))) {
        if (scope_has_event(&cursor->scope, cursor->event)) {
            cursor->alone = total_of_event(cursor->event, &cursor->last_barrier);
            return &cursor->alone;
        }
    }
    cursor_close(&cursor->events);
    cursor->scanning = false;
    return NULL;
}

const Total *totals_next(TotalCursor *cursor) {
    const Total *total;
    while (!(total = cursor->scanning ? next_of_rows(cursor) : next_of_digest(cursor))) {
        Segment *segment = event_segment(cursor->scope.model, cursor->segments_begun++);
        if (!segment) {
            return NULL;
        }
        if (scope_meets(&cursor->scope, segment, cursor->kinds)) {
            begin_segment(cursor, segment);
        }
    }
    return total;
}

void totals_close(TotalCursor *cursor) {
    cursor_close(&cursor->events);
    array_free(&cursor->totals);
}

static void add_frames_of_shares(Map *frames, const EventScope *scope, const Bytes *shares) {
    each_in_part (FrameShare, share, shares) {
        Id frame = frames_resolve(scope->model, share->frame);
        if (share->timed_draws && scope_has_queue(scope, share->queue) &&
            scope_has_frame(scope, frame)) {
            map_put(frames, frame_key(frame), true);
        }
    }
}

static void add_frames_of_draws(Map *frames, const EventScope *scope, const Segment *segment) {
    Scan scan = scope_scan(scope, KIND_BIT(EVENT_DRAW), COLUMN_BIT(EventRow, duration_ns));
    scan.segment = segment;
    each_scanned (EventRow, draw, scope->model, &scan) {
        if (draw->duration_ns != MISSING && scope_has_event(scope, draw)) {
            map_put(frames, frame_key(draw->frame), true);
        }
    }
}

Map frames_with_timed_draws(const EventScope *scope) {
    Map frames = {0};
    Bytes shares = {0};
    Segment *segment;
    for (size_t number = 0; (segment = event_segment(scope->model, number)); number++) {
        if (!scope_meets(scope, segment, KIND_BIT(EVENT_DRAW))) {
            continue;
        }
        if (scope_read_part(scope, segment, PART_SHARES, &shares)) {
            add_frames_of_shares(&frames, scope, &shares);
        } else {
            add_frames_of_draws(&frames, scope, segment);
        }
    }
    array_free(&shares);
    return frames;
}
