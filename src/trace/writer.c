#include "trace/writer.h"

#include "base/arena.h"
#include "base/map.h"
#include "base/range.h"
#include "trace/outline.h"

#include <errno.h>
#include <stdio.h>

enum {
    TEXTS_FLUSH_SIZE = 1 << 20
};

// The rows waiting to become one chunk.
typedef struct {
    TableId table;
    Bytes rows;
    Digester digester;
} Lane;

struct TraceWriter {
    Appender file;
    Outline outline;
    TraceWatcher watcher;
    Bytes encoded;
    Lane lanes[LANE_COUNT];
    Map blobs;
    Map interned_rows;

    Map text_numbers; // by hash
    Bytes new_texts;
    Text first_new_text;
    Text next_text;
    Text submit; // the number of that word, which digests look for
};

// For any chunk but one of rows.
static void put_chunk(TraceWriter *writer, ChunkHeader header, const void *payload, size_t size) {
    IndexEntry entry = appender_put(&writer->file, header, payload, size);
    outline_add(&writer->outline, &writer->file, entry);
}

static void put_schema(TraceWriter *writer) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) {
        out_of_memory();
    }

    for (const TableSchema *table = table_schemas; table < table_schemas + TABLE_COUNT; table++) {
        fputs(table->name, stream);
        for (int index = 0; index < table->column_count; index++) {
            const ColumnSchema *column = &table->columns[index];
            fprintf(stream, " %s:%s", column->name, column_type_name(column->type));
        }
        fputc('\n', stream);
    }
    fclose(stream);

    put_chunk(writer, (ChunkHeader){.type = CHUNK_SCHEMA, .count = TABLE_COUNT}, text, size);
    free(text);
}

static void flush_texts(TraceWriter *writer) {
    if (writer->new_texts.count == 0) {
        return;
    }

    ChunkHeader header = {
        .type = CHUNK_TEXTS,
        .count = (uint32_t)(writer->next_text - writer->first_new_text),
        .ids = {writer->first_new_text, writer->next_text - 1},
    };
    put_chunk(writer, header, writer->new_texts.items, writer->new_texts.count);
    writer->new_texts.count = 0;
    writer->first_new_text = writer->next_text;
}

static inline void widen_by_id(Bounds *bounds, const void *row, int column) {
    Id id = column == NO_COLUMN ? 0 : row_get(row, column);
    if (id) {
        bounds_widen(bounds, (Bounds){id, id});
    }
}

static ChunkHeader describe_rows(const Lane *lane) {
    KeyColumns keys = schema_keys(lane->table);
    size_t size = row_size(lane->table);
    Bounds times = NO_BOUNDS;
    Bounds ids = NO_BOUNDS;
    Bounds frames = NO_BOUNDS;
    uint32_t kinds = 0;

    const unsigned char *end = lane->rows.items + lane->rows.count;
    for (const unsigned char *row = lane->rows.items; row < end; row += size) {
        widen_by_id(&ids, row, keys.subject);
        widen_by_id(&frames, row, keys.frame);
        if (keys.start != NO_COLUMN && row_get(row, keys.start) != MISSING) {
            bounds_widen(&times, (Bounds){row_get(row, keys.start), row_end_time(&keys, row)});
        }
        if (keys.kind != NO_COLUMN) {
            kinds |= KIND_BIT(row_get(row, keys.kind) & 31);
        }
    }

    return (ChunkHeader){
        .type = CHUNK_ROWS,
        .table = (uint16_t)lane->table,
        .count = (uint32_t)(lane->rows.count / size),
        .kinds = kinds,
        .times = times,
        .ids = ids,
        .frames = frames,
    };
}

static void put_digest(TraceWriter *writer, Lane *lane) {
    outline_end_segment(&writer->outline, &writer->file, (int)(lane - writer->lanes));
    Digest digest = digester_finish(&lane->digester);
    for (const EncodedPart *part = digest.parts; part < digest.parts + PART_COUNT; part++) {
        if (part->header.type) {
            put_chunk(writer, part->header, part->payload.items, part->payload.count);
        }
    }
    digest_free(&digest);
}

static void flush_lane(TraceWriter *writer, Lane *lane) {
    if (lane->rows.count == 0) {
        return;
    }

    flush_texts(writer);
    ChunkHeader header = describe_rows(lane);
    columns_encode(lane->table, lane->rows.items, header.count, &writer->encoded);
    IndexEntry chunk =
        appender_put(&writer->file, header, writer->encoded.items, writer->encoded.count);

    outline_add_rows(&writer->outline, (int)(lane - writer->lanes), chunk);
    digester_add(&lane->digester, &chunk, lane->rows.items, writer->submit);
    lane->rows.count = 0;
    if (extent_is_full(&lane->digester.extent)) {
        put_digest(writer, lane);
    }
}

TraceWriter *trace_writer_create(int descriptor) {
    TraceWriter *writer = allocate(1, sizeof *writer);
    writer->file = appender_open(descriptor);
    writer->first_new_text = writer->next_text = 1;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        writer->lanes[lane].table = writer->lanes[lane].digester.table = table_of_lane(lane);
    }

    if (descriptor >= 0) {
        put_schema(writer);
    }
    return writer;
}

void trace_writer_watch(TraceWriter *writer, const TraceWatcher *watcher) {
    writer->watcher = *watcher;
}

Text trace_add_text(TraceWriter *writer, const char *bytes, size_t length) {
    Text text = writer->next_text++;
    if (length == strlen("submit") && memcmp(bytes, "submit", length) == 0) {
        writer->submit = text;
    }
    if (writer->watcher.see_text) {
        writer->watcher.see_text(writer->watcher.context, text, bytes, length);
    }
    if (writer->file.descriptor < 0) {
        return text;
    }

    array_append(&writer->new_texts, bytes, length);
    array_append(&writer->new_texts, "", 1);
    if (writer->new_texts.count >= TEXTS_FLUSH_SIZE) {
        flush_texts(writer);
    }
    return text;
}

Text trace_text_sized(TraceWriter *writer, const char *bytes, size_t length) {
    length = strnlen(bytes, length);
    uint64_t hash = hash_bytes(bytes, length);
    Text text = (Text)map_get(&writer->text_numbers, hash);
    if (!text) {
        text = trace_add_text(writer, bytes, length);
        map_put(&writer->text_numbers, hash, (uint64_t)text);
    }
    return text;
}

Text trace_text(TraceWriter *writer, const char *text) {
    return text ? trace_text_sized(writer, text, strlen(text)) : 0;
}

void trace_forget_interned_rows(TraceWriter *writer) {
    map_free(&writer->interned_rows);
}

static bool is_repeat(TraceWriter *writer, TableId table, const void *row) {
    uint64_t hash = hash_add(table, row, row_size(table));
    bool seen = map_get(&writer->interned_rows, hash);
    map_put(&writer->interned_rows, hash, true);
    return seen;
}

void trace_write_row(TraceWriter *writer, TableId table, const void *row) {
    if ((table_schemas[table].traits & INTERNED) && is_repeat(writer, table, row)) {
        return;
    }

    if (writer->watcher.see_row) {
        writer->watcher.see_row(writer->watcher.context, table, row);
    }
    if (writer->file.descriptor < 0) {
        return;
    }

    bool is_draw = table == TABLE_EVENT && ((const EventRow *)row)->kind == EVENT_DRAW;
    Lane *lane = &writer->lanes[is_draw ? DRAW_LANE : table];

    array_append(&lane->rows, row, row_size(table));
    if (lane->rows.count == CHUNK_MAX_ROWS * row_size(table)) {
        flush_lane(writer, lane);
    }
}

void trace_write_bulk(TraceWriter *writer, TableId table, const void *rows, size_t count) {
    if (writer->watcher.see_bulk) {
        writer->watcher.see_bulk(writer->watcher.context, table, rows, count);
    }
    if (writer->file.descriptor < 0) {
        return;
    }

    Lane *lane = &writer->lanes[table];
    size_t full_size = CHUNK_MAX_ROWS * row_size(table);
    const unsigned char *next = rows;
    for (size_t left = count * row_size(table); left;) {
        size_t size = (size_t)smaller((int64_t)left, (int64_t)(full_size - lane->rows.count));
        array_append(&lane->rows, next, size);
        next += size;
        left -= size;
        if (lane->rows.count == full_size) {
            flush_lane(writer, lane);
        }
    }
}

void trace_write_meta(TraceWriter *writer, const char *key, const char *format, ...) {
    Arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *value = arena_format_list(&arena, format, arguments);
    va_end(arguments);

    MetaRow row = {.key = trace_text(writer, key), .value = trace_text(writer, value)};
    trace_write(writer, &row);
    arena_free(&arena);
}

void trace_write_notice(TraceWriter *writer, int64_t time_ns, const char *topic,
                        const char *message) {
    NoticeRow row = {.time_ns = time_ns,
                     .topic = trace_text(writer, topic),
                     .message = trace_text(writer, message)};
    trace_write(writer, &row);
}

void trace_write_blob(TraceWriter *writer, uint64_t hash, const void *bytes, size_t size) {
    if (writer->watcher.see_blob) {
        writer->watcher.see_blob(writer->watcher.context, hash, bytes, size);
    }
    if (writer->file.descriptor < 0 || size > CHUNK_MAX_SIZE || map_get(&writer->blobs, hash)) {
        return;
    }

    map_put(&writer->blobs, hash, true);
    ChunkHeader header = {.type = CHUNK_BLOB, .count = 1, .ids = {(int64_t)hash, (int64_t)hash}};
    put_chunk(writer, header, bytes, size);
}

void trace_flush(TraceWriter *writer) {
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        flush_lane(writer, &writer->lanes[lane]);
    }
}

int trace_writer_failure(const TraceWriter *writer) {
    return writer->file.failure;
}

static void finish_file(TraceWriter *writer) {
    trace_flush(writer);
    for (Lane *lane = writer->lanes; lane < writer->lanes + LANE_COUNT; lane++) {
        if (extent_deserves_digest(&lane->digester.extent)) {
            put_digest(writer, lane);
        }
    }

    // Nothing can be read without the schema, so a second copy guards against damage to the first.
    put_schema(writer);
    outline_finish(&writer->outline, &writer->file);
    appender_finish(&writer->file);
}

bool trace_writer_close(TraceWriter *writer, Error *error) {
    if (writer->file.descriptor >= 0) {
        finish_file(writer);
    }
    int failure = writer->file.failure;

    for (int lane = 0; lane < LANE_COUNT; lane++) {
        array_free(&writer->lanes[lane].rows);
        digester_free(&writer->lanes[lane].digester);
    }
    outline_free(&writer->outline);
    appender_free(&writer->file);
    array_free(&writer->encoded);
    array_free(&writer->new_texts);
    map_free(&writer->blobs);
    map_free(&writer->interned_rows);
    map_free(&writer->text_numbers);
    free(writer);

    if (failure) {
        error_set_cause(error, "the trace could not be written: %s.", strerror(failure));
        errno = failure;
    }
    return !failure;
}
