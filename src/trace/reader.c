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

static void take_in_part_of_table(Trace *trace, TableId table, size_t number) {
    const ChunkHeader *header = &trace->file.chunks.items[number].entry.header;
    if (header->type == CHUNK_ROWS) {
        lanes_add_rows(trace, table, number);
        trace->end_ns = larger(trace->end_ns, contents_latest_time(header));
    } else if (header->type == CHUNK_SEGMENT) {
        lanes_add_segment(trace, table, number);
    } else if (header->type == CHUNK_DIGEST) {
        lanes_add_digest(trace, table, number);
    }
}

static void take_in_chunks(Trace *trace) {
    for (; trace->chunks_taken_in < trace->file.chunks.count; trace->chunks_taken_in++) {
        Chunk *chunk = &trace->file.chunks.items[trace->chunks_taken_in];
        const ChunkHeader *header = &chunk->entry.header;
        TableId table = table_of(trace, header);

        if (header->type == CHUNK_TEXTS && !trace->without_texts) {
            load_texts(trace, chunk);
        } else if (header->type == CHUNK_BLOB) {
            map_put(&trace->blobs, (uint64_t)header->ids.first, trace->chunks_taken_in + 1);
        } else if (header->type == CHUNK_OUTLINE) {
            trace->end_ns = larger(trace->end_ns, contents_latest_time(header));
        } else if (table != TABLE_COUNT) {
            take_in_part_of_table(trace, table, trace->chunks_taken_in);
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

static Trace *open_again(const Trace *opened, bool without_texts, Error *error) {
    Trace *trace = allocate(1, sizeof *trace);
    trace->without_texts = without_texts;
    if (!chunks_open_again(&trace->file, &opened->file, error)) {
        trace_close(trace);
        return NULL;
    }

    array_append(&trace->layouts, opened->layouts.items, opened->layouts.count);
    take_in_chunks(trace);
    return trace;
}

Trace *trace_open_again(const Trace *opened, Error *error) {
    return open_again(opened, false, error);
}

Trace *trace_open_without_texts(const Trace *opened) {
    return open_again(opened, true, &(Error){0});
}

void trace_close(Trace *trace) {
    chunks_close(&trace->file);
    lanes_free(trace);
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

size_t trace_count_rows(const Trace *trace, TableId table) {
    return trace->lanes[table].rows + (table == TABLE_EVENT ? trace->lanes[DRAW_LANE].rows : 0);
}
