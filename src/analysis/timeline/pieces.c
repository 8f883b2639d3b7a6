#include "analysis/timeline/pieces.h"

#include "analysis/timeline/window.h"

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

static uint32_t *cell_of(Merger *merger, const Piece *piece) {
    uint64_t lane = ((uint64_t)piece->track * BAND_COUNT + piece->band) << 1 | 1;
    if (lane != merger->recent_lane) {
        size_t known = (size_t)map_get(&merger->lanes, lane);
        merger->recent_cells = known ? known - 1 : add_lane(merger, lane);
        merger->recent_lane = lane;
    }

    int64_t cell = (piece->span.start >> merger->shift) - first_cell(merger);
    return &merger->cells.items[merger->recent_cells + (size_t)cell];
}

static void absorb(Piece *merged, const Piece *piece) {
    Span span = {smaller(merged->span.start, piece->span.start),
                 larger(merged->span.end, piece->span.end)};
    int64_t total_ns = add_clamped(merged->total_ns, piece->total_ns);
    int64_t count = merged->count + piece->count;

    if (piece->longest_ns > merged->longest_ns) {
        *merged = *piece;
    }
    merged->span = span;
    merged->total_ns = total_ns;
    merged->count = count;
}

void merger_add(Merger *merger, const Piece *piece) {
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

Pieces merger_finish(Merger *merger) {
    map_free(&merger->lanes);
    array_free(&merger->cells);
    return merger->pieces;
}
