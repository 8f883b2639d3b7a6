// The inside of a Trace, for the files of this folder.
#pragma once

#include "base/arena.h"
#include "trace/chunks.h"
#include "trace/segments.h"

typedef struct {
    Array(Segment) segments;
    size_t rows;
} ReadLane;

enum {
    MOST_SEGMENT_ROWS = 32 * CHUNK_MAX_ROWS // more than a writer gives one
};

struct Trace {
    ChunkFile file;
    size_t chunks_taken_in;
    int64_t end_ns;
    Bytes payload;
    Array(ColumnLayout) layouts; // by the file's table number
    ReadLane lanes[LANE_COUNT];
    Map blobs; // chunk number + 1, by hash

    bool without_texts;
    Arena text_bytes;
    Map texts;        // pointers, by number
    Map text_numbers; // by hash; filled on the first search
};

// Replaces `rows` with those of a chunk of rows, or of a part that stands in for some. False, and
// counted once, if it is damaged.
bool trace_decode_chunk(Trace *trace, Chunk *chunk, uint64_t columns, Bytes *rows);

// These take in the chunk with that number, which belongs to a table that this build knows.
void lanes_add_rows(Trace *trace, TableId table, size_t number);
void lanes_add_segment(Trace *trace, TableId table, size_t number);
void lanes_add_digest(Trace *trace, TableId table, size_t number);
void lanes_free(Trace *trace);

// One of the segment's chunks, in their order. NULL past the last.
Chunk *segment_chunk(Trace *trace, Segment *segment, size_t place);

// The one chunk that answers the scan for all of a segment, or NULL.
Chunk *segment_stand_in(Trace *trace, const Segment *segment, const Scan *scan);
