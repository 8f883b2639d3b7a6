#include "trace/opened.h"

static Chunk *stored_part(Trace *trace, const Segment *segment, DigestPart part) {
    size_t number = segment->damaged ? 0 : segment->stored_parts[part];
    Chunk *chunk = number ? &trace->file.chunks.items[number - 1] : NULL;
    return chunk && !chunk->damaged ? chunk : NULL;
}

Segments trace_segments(Trace *trace, int lane) {
    return (Segments){trace->lanes[lane].segments.items, trace->lanes[lane].segments.count};
}

bool segment_meets(const Segment *segment, const Scan *scan) {
    return scan_may_match(scan, &segment->contents);
}

static bool lies_within(Bounds bounds, Range range) {
    return range_holds(range, bounds.first) && range_holds(range, bounds.last);
}

bool segment_lies_within(const Segment *segment, Range times) {
    return lies_within(segment->contents.times, times);
}

Chunk *segment_stand_in(Trace *trace, const Segment *segment, const Scan *scan) {
    const ChunkHeader *contents = &segment->contents;
    if (!lies_within(contents->times, scan->times) || !lies_within(contents->ids, scan->ids) ||
        !lies_within(contents->frames, scan->frames)) {
        return NULL;
    }

    Chunk *pauses = scan->spares_submissions ? stored_part(trace, segment, PART_PAUSES) : NULL;
    return pauses ? pauses : stored_part(trace, segment, PART_COPY);
}

EventRow barrier_before_segment(Trace *trace, const Segment *segment) {
    EventRow barrier = {0};
    Segments lane = trace_segments(trace, segment->lane);
    if (segment == lane.items || !(segment->contents.kinds & KIND_BIT(EVENT_BARRIER))) {
        return barrier;
    }

    Segment *before = &lane.items[segment - lane.items - 1];
    Chunk *last = segment_chunk(trace, before, before->extent.chunks - 1);
    Bytes rows = {0};
    if (last && trace_decode_chunk(trace, last, TOTALLED_EVENT_COLUMNS, &rows)) {
        each_in_part (EventRow, event, &rows) {
            barrier = event->kind == EVENT_BARRIER ? *event : barrier;
        }
    }
    array_free(&rows);
    return barrier;
}

// Rows are read as quickly as what would stand in for them could be made, so that is dropped.
static void trim(Digest *digest) {
    for (DigestPart part = 0; part < PART_COUNT; part++) {
        Bytes spacious = digest->parts[part].payload;
        digest->parts[part].payload = (Bytes){0};
        if (part >= PART_TOTALS) {
            array_append(&digest->parts[part].payload, spacious.items, spacious.count);
        }
        array_free(&spacious);
    }
}

static const Digest *rebuild(Trace *trace, Segment *segment) {
    if (segment->rebuilt) {
        return segment->rebuilt;
    }

    Digester digester = {.table = table_of_lane(segment->lane)};
    digester.totaller.last_barrier = barrier_before_segment(trace, segment);
    uint64_t columns =
        digester.table == TABLE_EVENT ? TOTALLED_EVENT_COLUMNS | DRAWN_EVENT_COLUMNS : UINT64_MAX;
    Text submit = trace_find_text(trace, "submit");
    Bytes rows = {0};
    Chunk *chunk;
    for (size_t place = 0; (chunk = segment_chunk(trace, segment, place)); place++) {
        if (trace_decode_chunk(trace, chunk, columns, &rows)) {
            digester_add(&digester, &chunk->entry, rows.items, submit);
        }
    }

    segment->rebuilt = allocate(1, sizeof *segment->rebuilt);
    *segment->rebuilt = digester_finish(&digester);
    trim(segment->rebuilt);
    digester_free(&digester);
    array_free(&rows);
    return segment->rebuilt;
}

static bool decode_part(const ChunkHeader *header, const Bytes *payload, Bytes *rows) {
    size_t size = digest_row_size(header->digest.part);
    if (header->count > MOST_SEGMENT_ROWS) {
        return false;
    }

    array_reserve(rows, header->count * size + 1);
    rows->count = header->count * size;
    return columns_decode_numbers(size, payload, header->count, rows->items);
}

bool segment_read_part(Trace *trace, Segment *segment, DigestPart part, Bytes *rows) {
    if (!segment->closed) {
        return false;
    }

    Chunk *chunk = segment->rebuilt ? NULL : stored_part(trace, segment, part);
    if (chunk) {
        if (chunks_read(&trace->file, chunk, &trace->payload) &&
            decode_part(&chunk->entry.header, &trace->payload, rows)) {
            return true;
        }
        chunks_mark_damaged(&trace->file, chunk);
    }

    const EncodedPart *rebuilt = &rebuild(trace, segment)->parts[part];
    return decode_part(&rebuilt->header, &rebuilt->payload, rows);
}

size_t segment_count_part(Trace *trace, const Segment *segment, DigestPart part) {
    const Chunk *chunk = stored_part(trace, segment, part);
    return chunk ? (size_t)smaller(chunk->entry.header.count, (int64_t)segment->extent.rows) : 0;
}

DigestPart segment_zoom_level(Trace *trace, Segment *segment, int shift) {
    for (DigestPart part = PART_COUNT - 1; segment->closed && part >= PART_ZOOM; part--) {
        const Chunk *chunk = stored_part(trace, segment, part);
        const ChunkHeader *header =
            chunk ? &chunk->entry.header : &rebuild(trace, segment)->parts[part].header;
        if (header->digest.shift <= (uint32_t)shift) {
            return part;
        }
    }
    return PART_COUNT;
}
