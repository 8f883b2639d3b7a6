#include "trace/digest/pieces.h"

// A narrow piece that touches the span starts in it, or at most this many cells before it.
enum {
    CELLS_BEFORE = 2
};

static int64_t first_cell(const Merger *merger) {
    return (merger->span.start >> merger->shift) - CELLS_BEFORE;
}

static size_t add_lane(Merger *merger, uint64_t lane) {
    size_t first = merger->cells.count;
    size_t count = (size_t)((merger->span.end >> merger->shift) - first_cell(merger)) + 1;
    array_reserve(&merger->cells, first + count);
    memset(merger->cells.items + first, 0, count * sizeof *merger->cells.items);
    merger->cells.count += count;

    map_put(&merger->lanes, lane, first + 1);
    return first;
}

static inline uint32_t *cell_of(Merger *merger, const Piece *piece) {
    uint64_t lane = ((uint64_t)piece->track * BAND_COUNT + (uint64_t)piece->band) << 1 | 1;
    if (lane != merger->recent_lane) {
        size_t known = (size_t)map_get(&merger->lanes, lane);
        merger->recent_cells = known ? known - 1 : add_lane(merger, lane);
        merger->recent_lane = lane;
    }

    int64_t cell = larger((piece->span.start >> merger->shift) - first_cell(merger), 0);
    return &merger->cells.items[merger->recent_cells + (size_t)cell];
}

static inline void absorb(Piece *merged, const Piece *piece) {
    Span span = span_around(merged->span, piece->span);
    int64_t total_ns = add_clamped(merged->total_ns, piece->total_ns);
    int64_t count = add_clamped(merged->count, piece->count);

    if (piece->longest_ns > merged->longest_ns ||
        (piece->longest_ns == merged->longest_ns && piece->id < merged->id)) {
        *merged = *piece;
    }
    merged->span = span;
    merged->total_ns = total_ns;
    merged->count = count;
}

// Inlined, so that a piece which is only absorbed is never built.
static inline __attribute__((always_inline)) void add(Merger *merger, const Piece *piece) {
    if (!spans_meet(piece->span, merger->span)) {
        return;
    }
    if (!piece_is_narrow(piece, merger->shift)) {
        array_add(&merger->pieces, *piece);
        return;
    }

    uint32_t *cell = cell_of(merger, piece);
    if (*cell) {
        absorb(&merger->pieces.items[*cell - 1], piece);
    } else {
        array_add(&merger->pieces, *piece);
        *cell = (uint32_t)merger->pieces.count;
    }
}

void merger_add(Merger *merger, const Piece *piece) {
    add(merger, piece);
}

static void add_events(Merger *merger, const EventRow *events, size_t count) {
    for (const EventRow *event = events; event < events + count; event++) {
        if ((uint64_t)event->kind < EVENT_KIND_COUNT && event->start_ns != MISSING) {
            Piece piece = piece_alone(event->queue, band_of_event(event->kind),
                                      span_of(event->start_ns, event->duration_ns));
            piece.id = event->id;
            piece.call = event->call;
            piece.name = event->name;
            piece.kind = event->kind;
            add(merger, &piece);
        }
    }
}

static void add_calls(Merger *merger, const CallRow *calls, size_t count) {
    for (const CallRow *call = calls; call < calls + count; call++) {
        if (call->start_ns != MISSING) {
            Piece piece =
                piece_alone(call->thread, BAND_CALLS, span_of(call->start_ns, call->duration_ns));
            piece.id = piece.call = call->id;
            piece.name = call->name;
            piece.kind = call->kind;
            add(merger, &piece);
        }
    }
}

static void add_zones(Merger *merger, const ZoneRow *zones, size_t count) {
    for (const ZoneRow *zone = zones; zone < zones + count; zone++) {
        if (zone->start_ns != MISSING) {
            Piece piece =
                piece_alone(zone->thread, BAND_ZONES, span_of(zone->start_ns, zone->duration_ns));
            piece.id = zone->id;
            piece.name = zone->name;
            add(merger, &piece);
        }
    }
}

void merger_add_rows(Merger *merger, TableId table, const void *rows, size_t count) {
    if (table == TABLE_EVENT) {
        add_events(merger, rows, count);
    } else if (table == TABLE_CALL) {
        add_calls(merger, rows, count);
    } else {
        add_zones(merger, rows, count);
    }
}

Pieces merger_finish(Merger *merger) {
    map_free(&merger->lanes);
    array_free(&merger->cells);
    return merger->pieces;
}

int cell_shift(int64_t length_ns, int64_t cells) {
    int shift = 0;
    while (length_ns >> shift > cells) {
        shift++;
    }
    return shift;
}

Band band_of_event(int64_t kind) {
    switch (kind) {
    case EVENT_SUBMIT:
        return BAND_SUBMITS;
    case EVENT_COMMAND_BUFFER:
        return BAND_COMMAND_BUFFERS;
    case EVENT_LABEL:
        return BAND_LABELS;
    case EVENT_PASS:
        return BAND_PASSES;
    default:
        return BAND_WORK;
    }
}
