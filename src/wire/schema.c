#include "wire/schema.h"

#include "base/hash.h"
#include "base/memory.h"

#define AS_COLUMN(type, name) {#name, COLUMN_##type},
#define AS_COLUMNS(constant, Row, name, traits)                                   \
    static const ColumnSchema name##_columns[] = {constant##_COLUMNS(AS_COLUMN)}; \
    _Static_assert(COUNT_OF(name##_columns) <= MAX_COLUMNS, "a mask holds 64 columns");
TABLES(AS_COLUMNS)

#define AS_SCHEMA(constant, Row, name, traits) \
    {#name, name##_columns, COUNT_OF(name##_columns), traits},
const TableSchema table_schemas[TABLE_COUNT] = {TABLES(AS_SCHEMA)};

TableId schema_find_table(const char *name) {
    TableId table = 0;
    while (table < TABLE_COUNT && strcmp(table_schemas[table].name, name) != 0) {
        table++;
    }
    return table;
}

int schema_find_column(TableId table, const char *name) {
    const TableSchema *schema = &table_schemas[table];
    for (int column = 0; column < schema->column_count; column++) {
        if (strcmp(schema->columns[column].name, name) == 0) {
            return column;
        }
    }
    return NO_COLUMN;
}

KeyColumns schema_keys(TableId table) {
    int start = schema_find_column(table, "start_ns");
    int id = schema_find_column(table, "id");
    return (KeyColumns){
        .id = id,
        .subject = id != NO_COLUMN ? id : schema_find_column(table, "object"),
        .frame = schema_find_column(table, "frame"),
        .kind = table == TABLE_EVENT ? schema_find_column(table, "kind") : NO_COLUMN,
        .start = start != NO_COLUMN ? start : schema_find_column(table, "time_ns"),
        .duration = schema_find_column(table, "duration_ns"),
        .end = schema_find_column(table, "end_ns"),
    };
}

const char *column_type_name(ColumnType type) {
    static const char *const names[COLUMN_TYPE_COUNT] = {
        "id", "text", "hash", "optional", "number", "time", "real", "event_kind",
    };
    return names[type];
}

const char *event_kind_name(int64_t kind) {
#define AS_NAME(constant, name) #name,
    static const char *const names[] = {EVENT_KINDS(AS_NAME)};
    return kind >= 0 && kind < EVENT_KIND_COUNT ? names[kind] : "unknown";
}

uint64_t schema_fingerprint(void) {
    uint64_t hash = 0;
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        const TableSchema *schema = &table_schemas[table];
        hash = hash_add(hash, schema->name, strlen(schema->name));

        for (int index = 0; index < schema->column_count; index++) {
            const ColumnSchema *column = &schema->columns[index];
            hash = hash_add(hash + column->type, column->name, strlen(column->name));
        }
    }
    return hash;
}
