// The segments of an open trace and their digests, which trace/digest/digest.h explains. Where a
// digest does not answer a question, a Scan with `.segment` reads the rows. One thread at a time.
#pragma once

#include "trace/chunks.h"
#include "trace/digest/digest.h"
#include "trace/reader.h"

struct Segment {
    int lane;
    Extent extent;
    ChunkHeader contents; // the kinds and bounds of all its chunks together

    // Its chunks are numbers among the file's, or if the outline stood for them, its own.
    Array(size_t) listed;
    Array(Chunk) unfolded;
    bool folded; // those are yet to be looked up

    bool closed;
    bool damaged;
    size_t stored_parts[PART_COUNT]; // chunk number + 1
    Digest *rebuilt;
};

// They belong to the trace, and are valid until it is refreshed.
typedef struct {
    Segment *items;
    size_t count;
} Segments;

Segments trace_segments(Trace *trace, int lane);

// Whether it may hold a row that the scan wants.
bool segment_meets(const Segment *segment, const Scan *scan);

// Whether every row that has a time lies within the range.
bool segment_lies_within(const Segment *segment, Range times);

// Replaces `rows` with a part from PART_TOTALS on, which is made from the segment's rows if the
// file lacks it. False for a lane's last segment while that has no digest.
bool segment_read_part(Trace *trace, Segment *segment, DigestPart part, Bytes *rows);

// How many rows the file says that a part has; 0 if it lacks the part.
size_t segment_count_part(Trace *trace, const Segment *segment, DigestPart part);

// The coarsest zoom level whose cells are at most 2^shift ns; PART_COUNT if there is none.
DigestPart segment_zoom_level(Trace *trace, Segment *segment, int shift);

// The barrier that the segment's first may repeat; its id is 0 if there is none.
EventRow barrier_before_segment(Trace *trace, const Segment *segment);

// Loops over rows that segment_read_part() gave.
#define each_in_part(Row, row, rows)                  \
    for (const Row *row = (const Row *)(rows)->items; \
         row && row < (const Row *)((rows)->items + (rows)->count); row++)
