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
