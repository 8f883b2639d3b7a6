#include "analysis/timeline/levels.h"

#include "analysis/timeline/window.h"
#include "trace/segments.h"

// A file may hold anything.
static void merge_level(Merger *merger, const Bytes *level) {
    each_in_part (Piece, stored, level) {
        Piece piece = *stored;
        piece.span = span_made_sound(piece.span);
        if (piece.band > BAND_FRAMES && piece.band < BAND_COUNT) {
            merger_add(merger, &piece);
        }
    }
}

static void merge_segment(Trace *trace, Segment *segment, Merger *merger, Bytes *rows) {
    TableId table = table_of_lane(segment->lane);
    Scan scan = {
        .columns = table == TABLE_EVENT ? DRAWN_EVENT_COLUMNS : 0,
        .times = times_of(merger->span),
        .segment = segment,
    };
    if (!segment_meets(segment, &scan)) {
        return;
    }

    DigestPart level = segment_zoom_level(trace, segment, merger->shift);
    if (level != PART_COUNT && segment_read_part(trace, segment, level, rows)) {
        merge_level(merger, rows);
        return;
    }

    ScanPosition position = {0};
    for (size_t count; (count = trace_read_rows(trace, table, &scan, &position, rows));) {
        merger_add_rows(merger, table, rows->items, count);
    }
}

void merge_window(Model *model, Merger *merger) {
    static const int lanes[] = {TABLE_EVENT, DRAW_LANE, TABLE_CALL, TABLE_ZONE};
    Bytes rows = {0};
    for (size_t index = 0; index < COUNT_OF(lanes); index++) {
        Segments segments = trace_segments(model_trace(model), lanes[index]);
        array_each (segment, &segments) {
            merge_segment(model_trace(model), segment, merger, &rows);
        }
    }
    array_free(&rows);
}
