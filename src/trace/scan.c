// Reads the rows that a Scan wants, passing over whole segments where it can.
#include "trace/opened.h"

bool scan_may_match(const Scan *scan, const ChunkHeader *header) {
    return (!scan->kinds || (scan->kinds & header->kinds)) &&
           range_meets(scan->ids, header->ids.first, header->ids.last) &&
           range_meets(scan->frames, header->frames.first, header->frames.last) &&
           range_meets(scan->times, header->times.first, header->times.last);
}

static bool decode_rows(Trace *trace, const ChunkHeader *header, uint64_t columns, Bytes *rows) {
    const ColumnLayout *layout = &trace->layouts.items[header->table];
    size_t most = header->type == CHUNK_DIGEST ? MOST_COPIED_ROWS : CHUNK_MAX_ROWS;
    if (header->count == 0 || header->count > most) {
        return false;
    }

    rows->count = header->count * row_size(layout->table);
    array_reserve(rows, rows->count);
    return columns_decode(layout, columns ? columns : UINT64_MAX, &trace->payload, header->count,
                          rows->items);
}

bool trace_decode_chunk(Trace *trace, Chunk *chunk, uint64_t columns, Bytes *rows) {
    if (chunks_read(&trace->file, chunk, &trace->payload) &&
        !decode_rows(trace, &chunk->entry.header, columns, rows)) {
        chunks_mark_damaged(&trace->file, chunk);
    }
    return !chunk->damaged;
}

// Where a scan stands in one lane.
typedef struct {
    Segment *segment; // NULL at the end
    LanePosition *position;
} Place;

static void leave_segment(LanePosition *position) {
    *position = (LanePosition){.segment = position->segment + 1};
}

// A damaged segment's rows are counted chunk by chunk, as they are where it is read.
static Place find_place(Segments segments, const Scan *scan, LanePosition *position, size_t *rows) {
    for (; position->segment < segments.count; leave_segment(position)) {
        Segment *segment = &segments.items[position->segment];
        if (position->chunk == 0 && !segment->damaged && !segment_meets(segment, scan)) {
            *rows += segment->extent.rows;
        } else if (position->chunk < segment->extent.chunks) {
            return (Place){segment, position};
        }
    }
    return (Place){0};
}

static uint64_t offset_of(Trace *trace, Place place) {
    return place.position->chunk
               ? segment_chunk(trace, place.segment, place.position->chunk)->entry.offset
               : (uint64_t)place.segment->extent.offsets.first;
}

// The two lanes of events are read side by side, in the file's order.
static Place next_place(Trace *trace, TableId table, const Scan *scan, ScanPosition *position) {
    Segments segments = trace_segments(trace, scan->segment ? scan->segment->lane : (int)table);
    if (scan->segment) {
        segments = (Segments){segments.items + (scan->segment - segments.items), 1};
    }
    Place own = find_place(segments, scan, &position->own, &position->rows);
    if (table != TABLE_EVENT || scan->segment) {
        return own;
    }

    Place draws =
        find_place(trace_segments(trace, DRAW_LANE), scan, &position->draws, &position->rows);
    bool draws_come_first =
        draws.segment && (!own.segment || offset_of(trace, draws) < offset_of(trace, own));
    return draws_come_first ? draws : own;
}

// Moves past one chunk, or past a segment that has a stand-in. Returns how many rows it read.
static size_t read_at(Trace *trace, Place place, const Scan *scan, size_t *passed, Bytes *rows) {
    Chunk *chunk = place.position->chunk ? NULL : segment_stand_in(trace, place.segment, scan);
    if (chunk && trace_decode_chunk(trace, chunk, scan->columns, rows)) {
        *passed += place.segment->extent.rows;
        leave_segment(place.position);
        return chunk->entry.header.count;
    }

    chunk = segment_chunk(trace, place.segment, place.position->chunk++);
    if (!chunk || chunk->damaged) {
        return 0;
    }
    const ChunkHeader *header = &chunk->entry.header;
    *passed += header->count;
    return scan_may_match(scan, header) && trace_decode_chunk(trace, chunk, scan->columns, rows)
               ? header->count
               : 0;
}

size_t trace_read_rows(Trace *trace, TableId table, const Scan *scan, ScanPosition *position,
                       Bytes *rows) {
    size_t count = 0;
    for (Place place; !count && (place = next_place(trace, table, scan, position)).segment;) {
        count = read_at(trace, place, scan, &position->rows, rows);
    }
    return count;
}
