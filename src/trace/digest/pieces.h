// What a timeline draws, and how much of it becomes little: intervals that are narrower than a cell
// merge with those that start in the same cell and lane. Merging at one size and then at a greater
// gives what the greater alone would. One thread at a time.
#pragma once

#include "base/map.h"
#include "base/span.h"
#include "wire/schema.h"

// The parts of a track, from the top. A track is a surface, a thread or a queue. Files hold these
// numbers.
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
    int64_t band;
    Id id;
    Id call;
    Text name;
    int64_t kind; // an EventKind on a queue, a Text on a thread, the number of a frame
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

// Adds the timed ones among events, calls or zones. Events need only their DRAWN_EVENT_COLUMNS.
void merger_add_rows(Merger *merger, TableId table, const void *rows, size_t count);

#define DRAWN_EVENT_COLUMNS                                                                     \
    (COLUMN_BIT(EventRow, id) | COLUMN_BIT(EventRow, call) | COLUMN_BIT(EventRow, queue) |      \
     COLUMN_BIT(EventRow, kind) | COLUMN_BIT(EventRow, name) | COLUMN_BIT(EventRow, start_ns) | \
     COLUMN_BIT(EventRow, duration_ns))

// Frees all but the pieces, which become the caller's.
Pieces merger_finish(Merger *merger);

// The exponent of the least power of two that divides `length_ns` into at most `cells`. Cells of
// such sizes nest, and stay in place while a window pans.
int cell_shift(int64_t length_ns, int64_t cells);

// The band of a queue that shows a kind of event.
Band band_of_event(int64_t kind);

static inline Piece piece_alone(Id track, Band band, Span span) {
    int64_t length = span.end - span.start;
    return (Piece){span, length, length, .count = 1, .track = track, .band = band};
}

static inline bool piece_is_narrow(const Piece *piece, int shift) {
    return piece->longest_ns >> shift == 0;
}
