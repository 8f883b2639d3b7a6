// Rows of any tables, packed in the order of their coming. Zero is empty.
#pragma once

#include "base/array.h"
#include "wire/schema.h"

// Each row follows the number of its table.
typedef Array(int64_t) PackedRows;

typedef void RowVisitor(void *context, TableId table, const void *row);

static inline void packed_add(PackedRows *rows, TableId table, const void *row) {
    array_add(rows, table);
    array_append(rows, row, (size_t)table_schemas[table].column_count);
}

static inline void packed_visit(const PackedRows *rows, RowVisitor *visit, void *context) {
    for (size_t next = 0; next < rows->count;) {
        TableId table = (TableId)rows->items[next++];
        visit(context, table, rows->items + next);
        next += (size_t)table_schemas[table].column_count;
    }
}

typedef bool RowFilter(void *context, TableId table, const void *row);

// Keeps the rows that pass, in place. Each is still where it was when the filter sees it.
static inline void packed_sift(PackedRows *rows, RowFilter *passes, void *context) {
    size_t kept = 0;
    for (size_t next = 0; next < rows->count;) {
        const int64_t *words = rows->items + next;
        size_t count = 1 + (size_t)table_schemas[*words].column_count;
        if (passes(context, (TableId)*words, words + 1)) {
            memmove(rows->items + kept, words, count * sizeof *words);
            kept += count;
        }
        next += count;
    }
    rows->count = kept;
}
