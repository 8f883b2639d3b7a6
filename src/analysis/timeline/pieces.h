// What a timeline draws, and how much of it becomes little: intervals that are narrower than a cell
// merge with those that start in the same cell and lane. One thread at a time.
#pragma once

#include "base/map.h"
#include "model/spans.h"
#include "wire/schema.h"

// The parts of a track, from the top. A track is a surface, a thread or a queue.
typedef enum {
    BAND_FRAMES,
    BAND_ZONES,
    BAND_CALLS,
    BAND_SUBMITS,
    BAND_COMMAND_BUFFERS,
    BAND_LABELS,
    BAND_PASSES,
    BAND_WORK,
    BAND_COUNT,
} Band;

// One interval, or several merged, which then go by the longest one's id, name and kind.
typedef struct {
    Span span;
    int64_t longest_ns;
    int64_t total_ns;
    int64_t count;
    Id track;
    Id id;
    Id call;
    Text name;
    int64_t kind; // an EventKind on a queue, a Text on a thread, the number of a frame
    Band band;
} Piece;

typedef Array(Piece) Pieces;

typedef struct {
    Span span; // pieces that do not touch it are left out
    int shift; // a cell is 2^shift ns
    Pieces pieces;

    Map lanes;             // where each lane's cells begin, + 1
    Array(uint32_t) cells; // the place in `pieces` of each cell's piece, + 1
    uint64_t recent_lane;
    size_t recent_cells;
} Merger;

void merger_add(Merger *merger, const Piece *piece);

// Frees all but the pieces, which become the caller's.
Pieces merger_finish(Merger *merger);

static inline bool piece_is_narrow(const Piece *piece, int shift) {
    return piece->longest_ns >> shift == 0;
}
