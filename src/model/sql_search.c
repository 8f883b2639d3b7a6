// Follows a plan to its rows. An equality on any id column, which is what a join asks once per
// outer row, uses a sorted copy of the table from the second time on.
#include "model/cursor.h"
#include "model/sql_table.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

// Above this many bytes a table is not held in memory to speed up a join.
enum {
    LARGEST_JOINED_TABLE = 512 << 20
};

typedef struct {
    int64_t key;
    const void *row;
} SortedRow;

typedef Array(SortedRow) SortedRows;

typedef struct {
    sqlite3_vtab_cursor base;
    const void *row;
    Cursor cursor;

    int searches;
    int sorted_column;
    SortedRows sorted;
    const SortedRow *next_sorted; // NULL while the Cursor is in use
    int64_t sought;
} SqlCursor;

int sql_open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **opened) {
    (void)table;
    SqlCursor *cursor = allocate(1, sizeof *cursor);
    cursor->sorted_column = NO_COLUMN;
    *opened = &cursor->base;
    return SQLITE_OK;
}

int sql_close_cursor(sqlite3_vtab_cursor *base) {
    SqlCursor *cursor = (SqlCursor *)base;
    cursor_close(&cursor->cursor);
    array_free(&cursor->sorted);
    free(cursor);
    return SQLITE_OK;
}

int sql_advance(sqlite3_vtab_cursor *base) {
    SqlCursor *cursor = (SqlCursor *)base;
    const SortedRow *sorted = cursor->next_sorted;

    if (!sorted) {
        cursor->row = cursor_next(&cursor->cursor);
    } else if (sorted < cursor->sorted.items + cursor->sorted.count &&
               sorted->key == cursor->sought) {
        cursor->row = cursor->next_sorted++->row;
    } else {
        cursor->row = NULL;
    }
    return SQLITE_OK;
}

static int by_key(const void *left, const void *right) {
    const SortedRow *first = left;
    const SortedRow *second = right;
    return first->key != second->key ? ORDER(first->key, second->key)
                                     : ORDER(first->row, second->row);
}

static void sort_by_column(SqlCursor *cursor, const SqlTable *table, int column) {
    Rows rows = model_rows(table->model, table->table);
    cursor->sorted.count = 0;
    array_reserve(&cursor->sorted, rows.count + 1);
    assert(cursor->sorted.items);

    for (size_t index = 0; index < rows.count; index++) {
        const void *row = (char *)rows.items + index * row_size(table->table);
        array_add(&cursor->sorted, (SortedRow){row_get(row, column), row});
    }
    array_sort(&cursor->sorted, by_key);
    cursor->sorted_column = column;
}

static void seek_sorted(SqlCursor *cursor, const SqlTable *table, int column, int64_t key) {
    if (cursor->sorted_column != column) {
        sort_by_column(cursor, table, column);
    }

    size_t first = 0;
    size_t beyond = cursor->sorted.count;
    while (first < beyond) {
        size_t middle = first + (beyond - first) / 2;
        if (cursor->sorted.items[middle].key < key) {
            first = middle + 1;
        } else {
            beyond = middle;
        }
    }
    cursor->next_sorted = cursor->sorted.items + first;
    cursor->sought = key;
}

static void narrow(Scan *scan, const KeyColumns *keys, int column, Comparison comparison,
                   int64_t value) {
    Range *range = column == keys->id      ? &scan->ids
                   : column == keys->frame ? &scan->frames
                   : column == keys->start ? &scan->times
                                           : NULL;
    if (!range) {
        return;
    }

    if (!range->limited) {
        *range = range_of(-INT64_MAX, INT64_MAX);
    }
    if (comparison != AT_MOST) {
        range->first = larger(range->first, value);
    }
    if (comparison != AT_LEAST) {
        range->last = smaller(range->last, value);
    }
}

int sql_search(sqlite3_vtab_cursor *base, int number, const char *text, int count,
               sqlite3_value **values) {
    (void)number;
    SqlCursor *cursor = (SqlCursor *)base;
    const SqlTable *table = (SqlTable *)base->pVtab;
    cursor_close(&cursor->cursor);
    cursor->next_sorted = NULL;

    char *next;
    Scan scan = {.columns = strtoull(text, &next, 16) | 1};
    bool is_join =
        cursor->searches++ > 0 && table->row_count <= LARGEST_JOINED_TABLE / row_size(table->table);

    for (int index = 0; index < count && !cursor->next_sorted; index++) {
        Comparison comparison = (Comparison)*next;
        int column = (int)strtol(next + 1, &next, 10);
        int type = sqlite3_value_type(values[index]);
        int64_t value = sqlite3_value_int64(values[index]);

        if (type == SQLITE_NULL) {
            cursor->row = NULL;
            return SQLITE_OK;
        }
        if (type == SQLITE_INTEGER && comparison == EQUAL && is_join) {
            seek_sorted(cursor, table, column, value);
        } else if (type == SQLITE_INTEGER) {
            narrow(&scan, &table->keys, column, comparison, value);
        }
    }

    if (!cursor->next_sorted) {
        cursor->cursor = cursor_open(table->model, table->table, &scan);
    }
    return sql_advance(base);
}

int sql_is_at_end(sqlite3_vtab_cursor *cursor) {
    return !((SqlCursor *)cursor)->row;
}

int sql_give_column(sqlite3_vtab_cursor *base, sqlite3_context *result, int column) {
    const SqlTable *table = (SqlTable *)base->pVtab;
    ColumnType type = table_schemas[table->table].columns[column].type;
    int64_t value = row_get(((SqlCursor *)base)->row, column);

    if (value == null_of(type)) {
        sqlite3_result_null(result);
    } else if (type == COLUMN_TEXT) {
        sqlite3_result_text(result, model_text(table->model, value), -1, SQLITE_STATIC);
    } else if (type == COLUMN_EVENT_KIND) {
        sqlite3_result_text(result, event_kind_name(value), -1, SQLITE_STATIC);
    } else if (type == COLUMN_HASH) {
        char digits[17];
        snprintf(digits, sizeof digits, "%016" PRIx64, (uint64_t)value);
        sqlite3_result_text(result, digits, -1, SQLITE_TRANSIENT);
    } else if (type == COLUMN_REAL) {
        double real;
        memcpy(&real, &value, sizeof real);
        sqlite3_result_double(result, real);
    } else {
        sqlite3_result_int64(result, value);
    }
    return SQLITE_OK;
}

// SQLite tells rows apart by rowid when it unites the branches of an OR, so a row must have the
// same one however it was found.
int sql_give_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *rowid) {
    const SqlTable *table = (SqlTable *)base->pVtab;
    const SqlCursor *cursor = (SqlCursor *)base;

    if (table->keys.id != NO_COLUMN) {
        *rowid = row_get(cursor->row, table->keys.id);
    } else if (cursor->next_sorted) {
        const char *first = model_rows(table->model, table->table).items;
        *rowid = ((const char *)cursor->row - first) / (int64_t)row_size(table->table);
    } else {
        *rowid = (int64_t)cursor_row_number(&cursor->cursor);
    }
    return SQLITE_OK;
}
