// Reads the rows of a table that match a Scan, in no set order, holding one chunk at a time.
#pragma once

#include "model/model.h"

typedef struct {
    Model *model;
    TableId table;
    Scan scan;
    KeyColumns keys;
    bool in_memory;
    ScanPosition position;
    Bytes chunk;
    size_t row_size;
    char *next;
    char *matched; // the rows from `next` up to here are known to match
    char *end;
} Cursor;

// `scan` may be NULL, for everything.
Cursor cursor_open(Model *model, TableId table, const Scan *scan);

// For cursor_next(): moves on to more rows that match. False at the end.
bool cursor_find_matches(Cursor *cursor);

// The next row, valid until the next call; NULL at the end.
static inline const void *cursor_next(Cursor *cursor) {
    if (cursor->next == cursor->matched && !cursor_find_matches(cursor)) {
        return NULL;
    }
    cursor->next += cursor->row_size;
    return cursor->next - cursor->row_size;
}

// The place in its table, from 0, of the row last returned.
size_t cursor_row_number(const Cursor *cursor);

void cursor_close(Cursor *cursor);

// As in: each_scanned (EventRow, event, model, &(Scan){.kinds = KIND_BIT(EVENT_PASS)}) { ... }
// The body may leave by `break` or `return`.
#define each_scanned(Row, row, model, ...)                                                        \
    for (Cursor row##_cursor                                                                      \
         __attribute__((cleanup(cursor_close))) = cursor_open(model, TABLE_OF(Row), __VA_ARGS__), \
         *row##_open = &row##_cursor;                                                             \
         row##_open; row##_open = NULL)                                                           \
        for (const Row *row; (row = cursor_next(row##_open));)
