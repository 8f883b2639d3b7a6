// What a view answers with: tables of typed cells, and sentences. It holds no layout, so that
// text, JSON, CSV and the page can each render it. Zero is an empty report.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "wire/schema.h"

typedef enum {
    UNIT_TEXT,
    UNIT_PLAIN, // an id, a frame number, or anything else that is shown as it is
    UNIT_COUNT,
    UNIT_TIME, // nanoseconds from the trace's start
    UNIT_DURATION,
    UNIT_BYTES,
    UNIT_SHARE, // 1 is all of it
    UNIT_REAL,
    UNIT_FLAG,
} Unit;

// A list of these ends with a null key.
typedef struct {
    const char *key;   // for JSON and CSV: part of the contract
    const char *title; // for people; NULL leaves the column out of text
    Unit unit;
} Column;

typedef enum {
    CELL_NULL,
    CELL_INTEGER,
    CELL_REAL,
    CELL_TEXT
} CellType;

typedef struct {
    CellType type;
    union {
        int64_t integer;
        double real;
        const char *text; // the model's, the report's arena's, or a literal
    };
} Cell;

// These give a null cell for MISSING, 0, NULL, and what is not finite, in that order.
Cell integer_cell(int64_t integer);
Cell id_cell(Id id);
Cell text_cell(const char *text);
Cell real_cell(double real);

// The nearest integer; null if there is none.
Cell rounded_cell(double real);

// Null unless both are known and the whole is above zero.
Cell share_cell(int64_t part, int64_t whole);

typedef enum {
    SHAPE_ROWS,
    SHAPE_RECORD, // exactly one row: an object in JSON
    SHAPE_FACTS,  // the same, and in text one line for each cell that is not null
} Shape;

typedef struct {
    const char *key;
    const char *title; // may be NULL
    const Column *columns;
    Shape shape;
    bool shows_empty_columns; // in text, which otherwise leaves them out
    bool as_cards;            // in text, each row as a block of facts: for rows of sentences

    // Filled in by the report.
    size_t column_count;
    size_t row_count;
    size_t omitted; // rows that a limit left out
    bool is_list;   // it went through table_limit(), and so an offset applies to it
    Array(Cell) cells;
} Table;

typedef struct {
    Arena arena;
    Array(Table *) tables;
    Array(const char *) notes; // what the reader must know to trust the figures
} Report;

// Adds a table like `model`, with no rows yet. It belongs to the report.
Table *report_add_table(Report *report, const Table *model);

void table_add_cells(Table *table, const Cell *cells, size_t count);

// As in table_add(table, text_cell(name), integer_cell(size)), with one cell for each column.
#define table_add(table, ...) \
    table_add_cells(table, (Cell[]){__VA_ARGS__}, COUNT_OF(((Cell[]){__VA_ARGS__})))

static inline const Cell *table_row(const Table *table, size_t row) {
    return table->cells.items + row * table->column_count;
}

// How many of `count` rows to add under a limit, where 0 is none. Notes the rest as omitted.
size_t table_limit(Table *table, size_t count, int64_t limit);

// The same for rows that come one by one: whether to add another.
bool table_has_room(Table *table, int64_t limit);

// Leaves the columns with these keys out of text. The list ends with NULL.
void table_hide(Report *report, Table *table, const char *const *keys);

// Drops the first rows, and notes them as omitted.
void table_skip(Table *table, size_t count);

// Hexadecimal text; null for 0.
Cell hash_cell(Report *report, uint64_t hash);

// A note that the report has already is not added again.
__attribute__((format(printf, 2, 3))) void report_note(Report *report, const char *format, ...);

void report_free(Report *report);
