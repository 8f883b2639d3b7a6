// Reads a trace: whole, cut short, damaged or still growing. One thread at a time.
#pragma once

#include "base/error.h"
#include "base/range.h"
#include "trace/columns.h"
#include "trace/format.h"

typedef struct Trace Trace;
typedef struct Segment Segment;

// Takes over the descriptor, even on failure. `name` is for messages.
Trace *trace_open(int descriptor, const char *name, Error *error);

// The same trace for another thread, in less time than it took to open.
Trace *trace_open_again(const Trace *opened, Error *error);

// As that, in still less time, for reading rows alone. NULL on failure.
Trace *trace_open_without_texts(const Trace *opened);

void trace_close(Trace *trace);

// Takes in what has been written since. True if there was anything.
bool trace_refresh(Trace *trace);

typedef struct {
    FileState state;
    bool complete;        // it ends as a finished trace does
    size_t damaged_parts; // found so far; a large file's are found as they are read
    uint64_t size;
    int64_t end_ns; // the latest time in any row
} TraceHealth;

TraceHealth trace_health(const Trace *trace);

// Valid until the trace is closed. NULL for 0, and a placeholder for a text lost to damage.
const char *trace_text_of(const Trace *trace, Text text);

// The number of a text; -1, which no row holds, if the trace lacks it.
Text trace_find_text(Trace *trace, const char *text);

// Replaces `bytes` with the blob's. False if the trace lacks it.
bool trace_read_blob(Trace *trace, uint64_t hash, Bytes *bytes);

// Which rows and columns are wanted. Zero asks for all.
typedef struct {
    uint64_t columns; // COLUMN_BITs; the other columns hold nothing of use
    uint32_t kinds;   // KIND_BITs, for events
    Range ids;        // of the rows, or else of the objects that they are about
    Range frames;     // frame ids
    Range times;      // rows that touch this time; untimed rows never do

    const Segment *segment; // only its rows

    // For calls: submissions may be left out, but for at least one of each thread that has any.
    bool spares_submissions;
} Scan;

// Whether rows with the header's kinds and bounds may be among those wanted.
bool scan_may_match(const Scan *scan, const ChunkHeader *header);

typedef struct {
    size_t segment;
    size_t chunk; // in that segment
} LanePosition;

// How far a scan has come. It starts at zero.
typedef struct {
    LanePosition own;
    LanePosition draws;
    size_t rows; // before there, read or skipped
} ScanPosition;

// Replaces `rows` with those of the table's next chunk that may hold a match, and returns their
// count; 0 at the end.
size_t trace_read_rows(Trace *trace, TableId table, const Scan *scan, ScanPosition *position,
                       Bytes *rows);

// The number of rows stored, from the index.
size_t trace_count_rows(const Trace *trace, TableId table);
