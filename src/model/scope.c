#include "model/scope.h"

#include "model/loaded.h"

FrameRuns frame_runs_of(const Frames *frames) {
    FrameRuns runs = {0};
    const FrameRow **items = frames->items;
    for (size_t first = 0, last = 0; last < frames->count; last++) {
        if (last + 1 == frames->count || items[last + 1] != items[last] + 1) {
            array_add(&runs, (Bounds){items[first]->id, items[last]->id});
            first = last + 1;
        }
    }
    return runs;
}

Scan scope_scan(const EventScope *scope, uint32_t kinds, uint64_t columns) {
    Scan scan = {.kinds = kinds, .times = scope->times};
    if (columns) {
        scan.columns = columns | COLUMN_BIT(EventRow, kind) | COLUMN_BIT(EventRow, frame) |
                       COLUMN_BIT(EventRow, queue);
    }
    if (scope->frames.count) {
        scan.frames = range_of(scope->frames.items[0].first, array_last(&scope->frames)->last);
    }
    return scan;
}

bool scope_meets(const EventScope *scope, const Segment *segment, uint32_t kinds) {
    Scan scan = frames_as_stored(scope->model, scope_scan(scope, kinds, 0));
    return segment_meets(segment, &scan);
}

bool scope_read_part(const EventScope *scope, Segment *segment, DigestPart part, Bytes *rows) {
    return (scope->quickly || segment_lies_within(segment, scope->times)) &&
           segment_read_part(model_trace(scope->model), segment, part, rows);
}
