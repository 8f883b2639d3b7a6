// Sorts a trace's chunks into lanes and segments.
#include "trace/index.h"
#include "trace/opened.h"

static int lane_of(TableId table, const ChunkHeader *header) {
    return table == TABLE_EVENT && header->kinds == KIND_BIT(EVENT_DRAW) ? DRAW_LANE : (int)table;
}

void lanes_add_rows(Trace *trace, TableId table, size_t number) {
    const Chunk *chunk = &trace->file.chunks.items[number];
    int lane_number = lane_of(table, &chunk->entry.header);
    ReadLane *lane = &trace->lanes[lane_number];
    if (lane->segments.count == 0 || array_last(&lane->segments)->closed) {
        array_add(&lane->segments, (Segment){.lane = lane_number, .contents = NO_CONTENTS});
    }

    Segment *segment = array_last(&lane->segments);
    array_add(&segment->listed, number);
    extent_add(&segment->extent, &chunk->entry);
    contents_add(&segment->contents, &chunk->entry.header);
    segment->closed = extent_is_full(&segment->extent);
    segment->damaged |= chunk->damaged;
    lane->rows += chunk->entry.header.count;
}

void lanes_add_segment(Trace *trace, TableId table, size_t number) {
    Chunk *chunk = &trace->file.chunks.items[number];
    const ChunkHeader *header = &chunk->entry.header;
    int lane_number = lane_of(table, header);
    ReadLane *lane = &trace->lanes[lane_number];
    Bounds offsets = {(int64_t)chunk->entry.offset, (int64_t)header->last_offset};

    int64_t reached = lane->segments.count ? array_last(&lane->segments)->extent.offsets.last : 0;
    if (offsets.first <= reached || offsets.last < offsets.first ||
        header->count > MOST_SEGMENT_ROWS) {
        chunks_mark_damaged(&trace->file, chunk);
        return;
    }

    array_add(&lane->segments, (Segment){
                                   .lane = lane_number,
                                   .extent = {header->chunk_count, header->count, offsets},
                                   .contents = *header,
                                   .closed = true,
                                   .folded = true,
                               });
    lane->rows += header->count;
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

void lanes_add_digest(Trace *trace, TableId table, size_t number) {
    const DigestHeader *digest = &trace->file.chunks.items[number].entry.header.digest;
    attach(&trace->lanes[table], digest, number);
    if (table == TABLE_EVENT) {
        attach(&trace->lanes[DRAW_LANE], digest, number);
    }
}

static bool belongs_to(const Segment *segment, const ChunkHeader *header) {
    return header->type == CHUNK_ROWS && header->table == segment->contents.table &&
           lane_of(table_of_lane(segment->lane), header) == segment->lane && is_sound_chunk(header);
}

static void unfold(Trace *trace, Segment *segment) {
    IndexEntries entries = index_between(&trace->file, segment->extent.offsets);
    Extent found = {.offsets = segment->extent.offsets};
    array_each (entry, &entries) {
        if (belongs_to(segment, &entry->header) && !extent_is_full(&found)) {
            array_add(&segment->unfolded, (Chunk){.entry = *entry});
            extent_add(&found, entry);
        }
    }
    array_free(&entries);

    segment->damaged = found.rows != segment->extent.rows;
    trace->file.damaged_parts += segment->damaged;
    segment->extent.chunks = found.chunks;
    segment->folded = false;
}

Chunk *segment_chunk(Trace *trace, Segment *segment, size_t place) {
    if (segment->folded) {
        unfold(trace, segment);
    }
    if (place >= segment->extent.chunks) {
        return NULL;
    }
    return segment->listed.count ? &trace->file.chunks.items[segment->listed.items[place]]
                                 : &segment->unfolded.items[place];
}

void lanes_free(Trace *trace) {
    for (ReadLane *lane = trace->lanes; lane < trace->lanes + LANE_COUNT; lane++) {
        array_each (segment, &lane->segments) {
            if (segment->rebuilt) {
                digest_free(segment->rebuilt);
                free(segment->rebuilt);
            }
            array_free(&segment->listed);
            array_free(&segment->unfolded);
        }
        array_free(&lane->segments);
    }
}
