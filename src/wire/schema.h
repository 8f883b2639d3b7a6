// The row structs and their descriptions, expanded from wire/tables.h. Every column is 8 bytes
// wide, so a row is laid out alike for 32 and 64 bits and is also an array of int64_t.
#pragma once

#include "base/range.h"
#include "wire/tables.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Names an object or a row. Unique within a process in the ring, and trace-wide after it.
typedef int64_t Id;

// Stands for a string: its hash in the ring, its number in a trace. Equal numbers mean equal text.
typedef int64_t Text;

// NULL in a NUMBER or TIME column. In a REAL column the same bits are -0.0.
#define MISSING INT64_MIN

// Zero is NULL in the first four types, so a row's initialiser may leave those out.
typedef enum {
    COLUMN_ID,
    COLUMN_TEXT,
    COLUMN_HASH,
    COLUMN_OPTIONAL, // a number that is never really zero
    COLUMN_NUMBER,
    COLUMN_TIME, // on the host clock in the ring, from the trace's start after it
    COLUMN_REAL,
    COLUMN_EVENT_KIND,
    COLUMN_TYPE_COUNT,
} ColumnType;

#define FIELD_ID Id
#define FIELD_TEXT Text
#define FIELD_HASH uint64_t
#define FIELD_OPTIONAL int64_t
#define FIELD_NUMBER int64_t
#define FIELD_TIME int64_t
#define FIELD_REAL double
#define FIELD_EVENT_KIND int64_t

typedef enum {
    DROPPABLE = 1 << 0, // timing: given up first when the ring is full
    AMENDED = 1 << 1,   // `name` and `end_ns` may arrive later, as renamings and retirements
    INTERNED = 1 << 2,  // rows that define a hash: the trace keeps each only once
    BULKY = 1 << 3,     // a capture gives many at once, which must leave room for others
} TableTraits;

#define AS_FIELD(type, name) FIELD_##type name;
#define AS_ROW(constant, Row, name, traits) \
    typedef struct {                        \
        constant##_COLUMNS(AS_FIELD)        \
    } Row;
TABLES(AS_ROW)

#define AS_TABLE_ID(constant, Row, name, traits) TABLE_##constant,
typedef enum {
    TABLES(AS_TABLE_ID) TABLE_COUNT
} TableId;

#define AS_EVENT_KIND(constant, name) EVENT_##constant,
typedef enum {
    EVENT_KINDS(AS_EVENT_KIND) EVENT_KIND_COUNT
} EventKind;

// The table of a row type, and of a pointer to a row.
#define AS_ASSOCIATION(constant, Row, name, traits) , Row : TABLE_##constant
#define TABLE_OF_ROW(...) _Generic(*(__VA_ARGS__)TABLES(AS_ASSOCIATION))
#define TABLE_OF(Row) TABLE_OF_ROW((Row *)NULL)

// A set of columns or of event kinds is a mask of these bits.
#define COLUMN_BIT(Row, field) (UINT64_C(1) << (offsetof(Row, field) / sizeof(int64_t)))
#define KIND_BIT(kind) (UINT32_C(1) << (kind))

// Takes the first column out of a set that is not empty.
static inline int take_column(uint64_t *columns) {
    int column = __builtin_ctzll(*columns);
    *columns &= *columns - 1;
    return column;
}

enum {
    MAX_COLUMNS = 64,
    NO_COLUMN = -1
};

typedef struct {
    const char *name;
    ColumnType type;
} ColumnSchema;

typedef struct {
    const char *name;
    const ColumnSchema *columns;
    int column_count;
    unsigned traits;
} TableSchema;

extern const TableSchema table_schemas[TABLE_COUNT];

// The columns by which rows are looked up, each NO_COLUMN where the table has none.
typedef struct {
    int id;
    int subject; // `id`, or else the `object` that a row is about
    int frame;
    int kind;
    int start; // `start_ns` or `time_ns`
    int duration;
    int end;
} KeyColumns;

KeyColumns schema_keys(TableId table);

// TABLE_COUNT and NO_COLUMN for unknown names.
TableId schema_find_table(const char *name);
int schema_find_column(TableId table, const char *name);

const char *column_type_name(ColumnType type);
const char *event_kind_name(int64_t kind);

// Differs between builds whose rows differ.
uint64_t schema_fingerprint(void);

static inline size_t row_size(TableId table) {
    return (size_t)table_schemas[table].column_count * sizeof(int64_t);
}

static inline int64_t null_of(ColumnType type) {
    return type <= COLUMN_OPTIONAL ? 0 : MISSING;
}

static inline int64_t row_get(const void *row, int column) {
    int64_t value;
    memcpy(&value, (const char *)row + column * sizeof value, sizeof value);
    return value;
}

static inline void row_set(void *row, int column, int64_t value) {
    memcpy((char *)row + column * sizeof value, &value, sizeof value);
}

// The last moment that a row covers, given that it has a start.
static inline int64_t row_end_time(const KeyColumns *keys, const void *row) {
    int64_t start = row_get(row, keys->start);
    if (keys->end != NO_COLUMN) {
        int64_t end = row_get(row, keys->end);
        return end == MISSING ? INT64_MAX : larger(start, end);
    }
    if (keys->duration != NO_COLUMN) {
        return add_clamped(start, larger(row_get(row, keys->duration), 0));
    }
    return start;
}
