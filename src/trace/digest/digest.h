// What the index says of the rows themselves, so that a question about many need read few.
//
// Each table's chunks form a lane, and draws have one of their own. A lane is cut into segments of
// about equal weight, and each segment has a digest, in parts. The writer stores the parts as
// chunks after the segment's last. A reader that lacks them makes the same from the rows, so
// nothing is ever known from a digest alone. One thread at a time.
#pragma once

#include "trace/columns.h"
#include "trace/digest/bursts.h"
#include "trace/digest/pieces.h"
#include "trace/digest/totals.h"
#include "trace/format.h"

enum {
    // Draws outnumber all other events. In chunks of their own they can be skipped unread.
    DRAW_LANE = TABLE_COUNT,
    LANE_COUNT,

    ZOOM_LEVELS = 3,
    ZOOM_STEP = 3, // each level's cells are 2^ZOOM_STEP times as wide as those of the one before

    MOST_COPIED_ROWS = 4 * CHUNK_MAX_ROWS,
};

// Files hold these numbers.
typedef enum {
    // Rows of the table, which stand in for the segment's. A digest may lack them.
    PART_COPY,   // all of them, where the chunks are many and small
    PART_PAUSES, // of calls: all but submissions, and each thread's first of those

    PART_TOTALS, // of events: Totals
    PART_SHARES, // Shares
    PART_BURSTS, // Bursts
    PART_ZOOM,   // of events, calls and zones: Pieces, with one part for each level from the finest
    PART_COUNT = PART_ZOOM + ZOOM_LEVELS,
} DigestPart;

static inline TableId table_of_lane(int lane) {
    return lane == DRAW_LANE ? TABLE_EVENT : (TableId)lane;
}

// What a segment holds so far. Zero is nothing.
typedef struct {
    size_t chunks;
    size_t rows;
    Bounds offsets; // of its first and last chunks
} Extent;

void extent_add(Extent *extent, const IndexEntry *chunk);
bool extent_is_full(const Extent *extent);

// For a lane's last segment, which may be so small that reading it is as quick.
bool extent_deserves_digest(const Extent *extent);

typedef struct {
    ChunkHeader header; // its type is 0 if the digest has no such part
    Bytes payload;
} EncodedPart;

typedef struct {
    EncodedPart parts[PART_COUNT];
} Digest;

void digest_free(Digest *digest);

// The size of a row, for the parts from PART_TOTALS on.
size_t digest_row_size(DigestPart part);

// Makes the digests of one lane. Zero, but for the table, is a fresh one.
typedef struct {
    TableId table;
    Extent extent;
    Bytes copy;
    Array(CallRow) pauses;
    Map submitting_threads;
    Totaller totaller;
    Bursts bursts;
    Pieces pieces;
    Span times; // that the pieces lie in
} Digester;

// `submit` is the number of that text.
void digester_add(Digester *digester, const IndexEntry *chunk, const void *rows, Text submit);

// Ends the segment, and begins the next.
Digest digester_finish(Digester *digester);
void digester_free(Digester *digester);
