#include "trace/opened.h"

enum {
    MOST_PART_ROWS = 32 * CHUNK_MAX_ROWS // more than a segment has
};

static Chunk *chunk_at(Trace *trace, int lane, size_t place) {
    return &trace->file.chunks.items[trace->lanes[lane].chunks.items[place]];
}

static Chunk *stored_part(Trace *trace, const Segment *segment, DigestPart part) {
    size_t number = segment->damaged ? 0 : segment->stored_parts[part];
    Chunk *chunk = number ? &trace->file.chunks.items[number - 1] : NULL;
    return chunk && !chunk->damaged ? chunk : NULL;
}

#define NO_CONTENTS ((ChunkHeader){.times = NO_BOUNDS, .ids = NO_BOUNDS, .frames = NO_BOUNDS})

static void add_contents(ChunkHeader *contents, const ChunkHeader *header) {
    contents->kinds |= header->kinds;
    bounds_widen(&contents->times, header->times);
    bounds_widen(&contents->ids, header->ids);
    bounds_widen(&contents->frames, header->frames);
}

static void add_event_chunk(Trace *trace, const Chunk *chunk, size_t number) {
    if (trace->event_chunks.count % CHUNKS_PER_BLOCK == 0) {
        array_add(&trace->event_blocks, (EventBlock){NO_CONTENTS, 0});
    }
    EventBlock *block = array_last(&trace->event_blocks);
    add_contents(&block->contents, &chunk->entry.header);
    block->rows += chunk->damaged ? 0 : chunk->entry.header.count;
    array_add(&trace->event_chunks, number);
}

static Segment *open_segment(ReadLane *lane, int number) {
    if (lane->segments.count == 0 || array_last(&lane->segments)->closed) {
        array_add(
            &lane->segments,
            (Segment){.lane = number, .first_chunk = lane->chunks.count, .contents = NO_CONTENTS});
    }
    return array_last(&lane->segments);
}

void segments_add_rows(Trace *trace, TableId table, size_t number) {
    Chunk *chunk = &trace->file.chunks.items[number];
    const ChunkHeader *header = &chunk->entry.header;
    bool has_only_draws = table == TABLE_EVENT && header->kinds == KIND_BIT(EVENT_DRAW);
    int lane_number = has_only_draws ? DRAW_LANE : (int)table;
    ReadLane *lane = &trace->lanes[lane_number];

    Segment *segment = open_segment(lane, lane_number);
    chunk->begun_segment = segment->extent.chunks ? 0 : (uint32_t)lane->segments.count;
    extent_add(&segment->extent, &chunk->entry);
    segment->closed = extent_is_full(&segment->extent);
    segment->damaged |= chunk->damaged;
    add_contents(&segment->contents, header);

    lane->rows += header->count;
    array_add(&lane->chunks, number);
    if (table == TABLE_EVENT) {
        add_event_chunk(trace, chunk, number);
    }
}

// The digest ends its segment even where a chunk is lost and it does not fit, so that the next
// segment begins where the writer's did.
static void attach(ReadLane *lane, const DigestHeader *digest, size_t number) {
    Segment *segment = lane->segments.count ? array_last(&lane->segments) : NULL;
    if (!segment || segment->extent.offsets.last != digest->offsets.last) {
        return;
    }

    segment->closed = true;
    if (segment->extent.offsets.first == digest->offsets.first &&
        segment->extent.rows == digest->rows && digest->part < PART_COUNT) {
        segment->stored_parts[digest->part] = number + 1;
    }
}

void segments_add_digest(Trace *trace, TableId table, size_t number) {
    const DigestHeader *digest = &trace->file.chunks.items[number].entry.header.digest;
    attach(&trace->lanes[table], digest, number);
    if (table == TABLE_EVENT) {
        attach(&trace->lanes[DRAW_LANE], digest, number);
    }
}

void segments_free(Trace *trace) {
    for (ReadLane *lane = trace->lanes; lane < trace->lanes + LANE_COUNT; lane++) {
        array_each (segment, &lane->segments) {
            if (segment->rebuilt) {
                digest_free(segment->rebuilt);
                free(segment->rebuilt);
            }
        }
        array_free(&lane->segments);
        array_free(&lane->chunks);
    }
    array_free(&trace->event_chunks);
    array_free(&trace->event_blocks);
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
    if (segment->first_chunk == 0 || !(segment->contents.kinds & KIND_BIT(EVENT_BARRIER))) {
        return barrier;
    }

    Bytes rows = {0};
    if (trace_decode_chunk(trace, chunk_at(trace, segment->lane, segment->first_chunk - 1),
                           TOTALLED_EVENT_COLUMNS, &rows)) {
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
    for (size_t index = 0; index < segment->extent.chunks; index++) {
        Chunk *chunk = chunk_at(trace, segment->lane, segment->first_chunk + index);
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
    if (header->count > MOST_PART_ROWS) {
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
