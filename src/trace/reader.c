#include "trace/opened.h"

// A schema line is `table column:type column:type ...`. A column whose name or type this build
// does not know is skipped.
static ColumnLayout parse_layout(char *line) {
    ColumnLayout layout = {.table = schema_find_table(strsep(&line, " "))};

    while (line && layout.table != TABLE_COUNT && layout.column_count < MAX_COLUMNS) {
        char *type = strsep(&line, " ");
        int target = schema_find_column(layout.table, strsep(&type, ":"));
        bool known =
            target != NO_COLUMN && type &&
            strcmp(type, column_type_name(table_schemas[layout.table].columns[target].type)) == 0;
        layout.targets[layout.column_count++] = known ? target : NO_COLUMN;
    }
    return layout;
}

static bool load_schema(Trace *trace) {
    array_each (chunk, &trace->file.chunks) {
        if (chunk->entry.header.type != CHUNK_SCHEMA ||
            !chunks_read(&trace->file, chunk, &trace->payload)) {
            continue;
        }

        char *lines = (char *)trace->payload.items;
        while (lines && *lines && trace->layouts.count <= UINT16_MAX) {
            array_add(&trace->layouts, parse_layout(strsep(&lines, "\n")));
        }
        return true;
    }
    return false;
}

static void load_texts(Trace *trace, Chunk *chunk) {
    if (!chunks_read(&trace->file, chunk, &trace->payload)) {
        return;
    }

    const char *text =
        arena_copy(&trace->text_bytes, (char *)trace->payload.items, trace->payload.count);
    const char *end = text + trace->payload.count;
    uint64_t number = (uint64_t)chunk->entry.header.ids.first;
    for (uint32_t index = 0; index < chunk->entry.header.count && text < end; index++) {
        map_put(&trace->texts, number + index, (uintptr_t)text);
        text += strlen(text) + 1;
    }
    map_free(&trace->text_numbers);
}

// TABLE_COUNT for one that this build does not know.
static TableId table_of(const Trace *trace, const ChunkHeader *header) {
    return header->table < trace->layouts.count ? trace->layouts.items[header->table].table
                                                : TABLE_COUNT;
}

static void list_rows(Trace *trace, size_t number) {
    const ChunkHeader *header = &trace->file.chunks.items[number].entry.header;
    segments_add_rows(trace, table_of(trace, header), number);
    if (header->times.first <= header->times.last) {
        bool open_ended = header->times.last == INT64_MAX;
        trace->end_ns =
            larger(trace->end_ns, open_ended ? header->times.first : header->times.last);
    }
}

static void take_in_chunks(Trace *trace) {
    for (; trace->chunks_taken_in < trace->file.chunks.count; trace->chunks_taken_in++) {
        Chunk *chunk = &trace->file.chunks.items[trace->chunks_taken_in];
        const ChunkHeader *header = &chunk->entry.header;
        TableId table = table_of(trace, header);

        if (header->type == CHUNK_TEXTS) {
            load_texts(trace, chunk);
        } else if (header->type == CHUNK_ROWS && table != TABLE_COUNT) {
            list_rows(trace, trace->chunks_taken_in);
        } else if (header->type == CHUNK_DIGEST && table != TABLE_COUNT) {
            segments_add_digest(trace, table, trace->chunks_taken_in);
        } else if (header->type == CHUNK_BLOB) {
            map_put(&trace->blobs, (uint64_t)header->ids.first, trace->chunks_taken_in + 1);
        }
    }
}

Trace *trace_open(int descriptor, const char *name, Error *error) {
    Trace *trace = allocate(1, sizeof *trace);
    if (!chunks_open(&trace->file, descriptor, name, error)) {
        goto failed;
    }
    if (!load_schema(trace)) {
        error_set_cause(error, "%s is cut or damaged at its very start: nothing in it can be read.",
                        name);
        error_set_cure(error, "Copy the file again, or make a new recording.");
        goto failed;
    }

    take_in_chunks(trace);
    return trace;

failed:
    trace_close(trace);
    return NULL;
}

Trace *trace_open_again(const Trace *opened, Error *error) {
    Trace *trace = allocate(1, sizeof *trace);
    if (!chunks_open_again(&trace->file, &opened->file, error)) {
        trace_close(trace);
        return NULL;
    }

    array_append(&trace->layouts, opened->layouts.items, opened->layouts.count);
    take_in_chunks(trace);
    return trace;
}

void trace_close(Trace *trace) {
    chunks_close(&trace->file);
    segments_free(trace);
    array_free(&trace->payload);
    array_free(&trace->layouts);
    map_free(&trace->blobs);
    map_free(&trace->texts);
    map_free(&trace->text_numbers);
    arena_free(&trace->text_bytes);
    free(trace);
}

bool trace_refresh(Trace *trace) {
    size_t known = trace->chunks_taken_in;
    chunks_scan(&trace->file);
    take_in_chunks(trace);
    return trace->chunks_taken_in > known;
}

TraceHealth trace_health(const Trace *trace) {
    const ChunkFile *file = &trace->file;
    bool followed_to_its_end = file->state == FILE_CLOSED && file->chunks.count &&
                               array_last(&file->chunks)->entry.header.type == CHUNK_INDEX &&
                               file->scanned_size + sizeof(FileTrailer) == file->size &&
                               !array_last(&file->chunks)->damaged;
    return (TraceHealth){
        .state = file->state,
        .complete = file->indexed || followed_to_its_end,
        .damaged_parts = file->damaged_parts,
        .size = file->size,
        .end_ns = trace->end_ns,
    };
}

const char *trace_text_of(const Trace *trace, Text text) {
    if (!text) {
        return NULL;
    }
    const char *bytes = (const char *)(uintptr_t)map_get(&trace->texts, (uint64_t)text);
    return bytes ? bytes : "(lost)";
}

Text trace_find_text(Trace *trace, const char *text) {
    if (trace->text_numbers.count == 0) {
        for (size_t index = 0; index < trace->texts.capacity; index++) {
            MapEntry entry = trace->texts.entries[index];
            const char *bytes = (const char *)(uintptr_t)entry.value;
            if (bytes) {
                map_put(&trace->text_numbers, hash_bytes(bytes, strlen(bytes)), entry.key);
            }
        }
    }

    Text number = (Text)map_get(&trace->text_numbers, hash_bytes(text, strlen(text)));
    return number ? number : -1;
}

bool trace_read_blob(Trace *trace, uint64_t hash, Bytes *bytes) {
    size_t number = (size_t)map_get(&trace->blobs, hash);
    return number && chunks_read(&trace->file, &trace->file.chunks.items[number - 1], bytes);
}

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

static ChunkNumbers chunks_to_scan(const Trace *trace, TableId table, const Segment *segment) {
    if (segment) {
        return (ChunkNumbers){.items =
                                  trace->lanes[segment->lane].chunks.items + segment->first_chunk,
                              .count = segment->extent.chunks};
    }
    return table == TABLE_EVENT ? trace->event_chunks : trace->lanes[table].chunks;
}

// Deals with a whole segment at once if it can, and then moves past it. Returns the rows read.
static size_t read_segment(Trace *trace, const Segment *segment, const Scan *scan,
                           ScanPosition *position, Bytes *rows) {
    bool wanted = segment_meets(segment, scan);
    Chunk *stand_in = wanted ? segment_stand_in(trace, segment, scan) : NULL;
    bool read = stand_in && trace_decode_chunk(trace, stand_in, scan->columns, rows);

    if (read || (!wanted && !segment->damaged)) {
        position->chunks += segment->extent.chunks;
        position->rows += segment->extent.rows;
    }
    return read ? stand_in->entry.header.count : 0;
}

// The chunks of the two lanes of events alternate, so they are skipped by blocks instead.
static void skip_block(const Trace *trace, const Scan *scan, ScanPosition *position) {
    const EventBlock *block = &trace->event_blocks.items[position->chunks / CHUNKS_PER_BLOCK];
    if (block != array_last(&trace->event_blocks) && !scan_may_match(scan, &block->contents)) {
        position->chunks += CHUNKS_PER_BLOCK;
        position->rows += block->rows;
    }
}

size_t trace_read_rows(Trace *trace, TableId table, const Scan *scan, ScanPosition *position,
                       Bytes *rows) {
    ChunkNumbers numbers = chunks_to_scan(trace, table, scan->segment);
    size_t count = 0;
    while (count == 0 && position->chunks < numbers.count) {
        size_t place = position->chunks;
        Chunk *chunk = &trace->file.chunks.items[numbers.items[place]];
        const ChunkHeader *header = &chunk->entry.header;

        if (chunk->begun_segment && table != TABLE_EVENT) {
            const Segment *segment = &trace->lanes[table].segments.items[chunk->begun_segment - 1];
            count = read_segment(trace, segment, scan, position, rows);
        } else if (table == TABLE_EVENT && !scan->segment && place % CHUNKS_PER_BLOCK == 0) {
            skip_block(trace, scan, position);
        }
        if (position->chunks == place) {
            position->chunks++;
            position->rows += chunk->damaged ? 0 : header->count;
            bool read = scan_may_match(scan, header) &&
                        trace_decode_chunk(trace, chunk, scan->columns, rows);
            count = read ? header->count : 0;
        }
    }
    return count;
}

size_t trace_count_rows(const Trace *trace, TableId table) {
    return trace->lanes[table].rows + (table == TABLE_EVENT ? trace->lanes[DRAW_LANE].rows : 0);
}
