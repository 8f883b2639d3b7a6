// A trace gives each process a block of ids. Blocks are dealt out anew and keep their insides, so
// what was in order or adjacent stays so.
#include "merge/rows.h"

#include "base/hash.h"
#include "base/map.h"
#include "wire/channel.h"

#define BLOCK_COUNT (UINT64_C(1) << (53 - LOCAL_ID_BITS))
#define LOCAL_MASK ((UINT64_C(1) << LOCAL_ID_BITS) - 1)

typedef struct {
    Destination *destination;
    Trace *trace;
    int64_t offset_ns;
    Map blocks; // + 1, by the old block + 1
    Map texts;
    Map private_hashes;
    Map copied_blobs;
    Bytes blob;
} Copier;

static Id convert_id(Copier *copier, Id id) {
    Destination *destination = copier->destination;
    uint64_t key = ((uint64_t)id >> LOCAL_ID_BITS) + 1;
    uint64_t block = map_get(&copier->blocks, key);
    if (!block) {
        block = key == 1 && destination->traces == 0 ? 1 : ++destination->blocks + 1;
        map_put(&copier->blocks, key, block);
    }
    return (Id)((block - 1) % BLOCK_COUNT << LOCAL_ID_BITS | ((uint64_t)id & LOCAL_MASK));
}

static Text convert_text(Copier *copier, Text old) {
    Text text = (Text)map_get(&copier->texts, (uint64_t)old);
    if (!text) {
        text = trace_text(copier->destination->writer, trace_text_of(copier->trace, old));
        map_put(&copier->texts, (uint64_t)old, (uint64_t)text);
    }
    return text;
}

static uint64_t convert_hash(Copier *copier, uint64_t hash) {
    if (map_get(&copier->private_hashes, hash)) {
        return hash_add_number(hash, copier->destination->traces);
    }

    if (!map_get(&copier->copied_blobs, hash) &&
        trace_read_blob(copier->trace, hash, &copier->blob)) {
        trace_write_blob(copier->destination->writer, hash, copier->blob.items, copier->blob.count);
        map_put(&copier->copied_blobs, hash, true);
    }
    return hash;
}

static int64_t convert_value(Copier *copier, ColumnType type, int64_t value) {
    switch (type) {
    case COLUMN_ID:
        return convert_id(copier, value);
    case COLUMN_TEXT:
        return convert_text(copier, value);
    case COLUMN_HASH:
        return (int64_t)convert_hash(copier, (uint64_t)value);
    case COLUMN_TIME:
        return add_clamped(value, copier->offset_ns);
    default:
        return value;
    }
}

static void copy_row(Copier *copier, TableId table, void *row) {
    const TableSchema *schema = &table_schemas[table];
    for (int column = 0; column < schema->column_count; column++) {
        ColumnType type = schema->columns[column].type;
        int64_t value = row_get(row, column);
        if (value != null_of(type)) {
            row_set(row, column, convert_value(copier, type, value));
        }
    }
    trace_write_row(copier->destination->writer, table, row);
}

// A hash whose rows name objects would mean two things, were another trace to have it too.
static void note_private_hash(Copier *copier, TableId table, void *row) {
    const TableSchema *schema = &table_schemas[table];
    for (int column = 1; column < schema->column_count; column++) {
        if (schema->columns[column].type == COLUMN_ID && row_get(row, column)) {
            map_put(&copier->private_hashes, (uint64_t)row_get(row, 0), true);
        }
    }
}

static void visit_rows(Copier *copier, TableId table, void (*visit)(Copier *, TableId, void *)) {
    Bytes chunk = {0};
    ScanPosition position = {0};
    for (size_t count;
         (count = trace_read_rows(copier->trace, table, &(Scan){0}, &position, &chunk));) {
        for (size_t index = 0; index < count; index++) {
            visit(copier, table, chunk.items + index * row_size(table));
        }
    }
    array_free(&chunk);
}

bool copy_rows(Destination *destination, Model *model, int64_t offset_ns) {
    Copier copier = {
        .destination = destination, .trace = model_trace(model), .offset_ns = offset_ns};
    for (TableId table = 0; destination->traces && table < TABLE_COUNT; table++) {
        if (table_schemas[table].traits & INTERNED) {
            visit_rows(&copier, table, note_private_hash);
        }
    }
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        if (table != TABLE_META) {
            visit_rows(&copier, table, copy_row);
        }
    }

    // No chunk then spans two traces, whose ids and frames lie far apart.
    trace_flush(destination->writer);
    destination->traces++;

    map_free(&copier.blocks);
    map_free(&copier.texts);
    map_free(&copier.private_hashes);
    map_free(&copier.copied_blobs);
    array_free(&copier.blob);
    return destination->blocks < BLOCK_COUNT;
}
