// Reads the rows of a table that match a Scan, in no set order, holding one chunk at a time.
#pragma once

#include "model/model.h"

typedef struct {
    Model *model;
    TableId table;
    Scan scan;
    KeyColumns keys;
    bool filtered;
    bool in_memory;
    ScanPosition position;
    Bytes chunk;
    char *next;
    char *end;
    Id stored_frame; // the last frame id met, and what it stands for
    Id real_frame;
} Cursor;

// `scan` may be NULL, for everything.
Cursor cursor_open(Model *model, TableId table, const Scan *scan);

// The next row, valid until the next call; NULL at the end.
const void *cursor_next(Cursor *cursor);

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
