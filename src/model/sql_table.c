// One SQLite virtual table for each of the model's tables.
//
// Comparisons on `id`, `frame` and the start time become a Scan, so that only the chunks that can
// match are read. SQLite still tests each row itself, so a Scan may be wider than the query. An
// equality on any id column, which is what a join asks once per outer row, uses a sorted copy of
// the table from the second time on.
#include "model/cursor.h"
#include "model/sql.h"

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
    sqlite3_vtab base;
    Model *model;
    TableId table;
    KeyColumns keys;
    size_t row_count;
} SqlTable;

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

// A plan is the columns used, in hexadecimal, then for each constraint a Comparison and a column.
typedef enum {
    EQUAL = '=',
    AT_LEAST = '>',
    AT_MOST = '<'
} Comparison;

const char *sql_type(ColumnType type) {
    if (type == COLUMN_TEXT || type == COLUMN_HASH || type == COLUMN_EVENT_KIND) {
        return "TEXT";
    }
    return type == COLUMN_REAL ? "REAL" : "INTEGER";
}

static int declare(sqlite3 *database, const TableSchema *schema) {
    sqlite3_str *text = sqlite3_str_new(database);
    for (int index = 0; index < schema->column_count; index++) {
        sqlite3_str_appendf(text, "%s\"%w\" %s", index ? ", " : "CREATE TABLE x(",
                            schema->columns[index].name, sql_type(schema->columns[index].type));
    }
    sqlite3_str_appendall(text, ")");

    char *declaration = sqlite3_str_finish(text);
    int result = declaration ? sqlite3_declare_vtab(database, declaration) : SQLITE_NOMEM;
    sqlite3_free(declaration);
    return result;
}

static int connect(sqlite3 *database, void *model, int count, const char *const *arguments,
                   sqlite3_vtab **connected, char **message) {
    (void)count, (void)message;
    TableId id = schema_find_table(arguments[2]);
    int result = id == TABLE_COUNT ? SQLITE_ERROR : declare(database, &table_schemas[id]);
    if (result != SQLITE_OK) {
        return result;
    }

    SqlTable *table = allocate(1, sizeof *table);
    table->model = model;
    table->table = id;
    table->keys = schema_keys(id);
    table->row_count = trace_count_rows(model_trace(model), id);
    *connected = &table->base;
    return SQLITE_OK;
}

// Differs from connect() only in address, which tells SQLite that the module is not a table.
static int create(sqlite3 *database, void *model, int count, const char *const *arguments,
                  sqlite3_vtab **connected, char **message) {
    return connect(database, model, count, arguments, connected, message);
}

static int disconnect(sqlite3_vtab *table) {
    free(table);
    return SQLITE_OK;
}

static Comparison comparison_for(const SqlTable *table, int column, int operation) {
    const KeyColumns *keys = &table->keys;
    if (column < 0) {
        return 0;
    }
    bool is_key = column == keys->id || column == keys->frame || column == keys->start;
    bool is_id = table_schemas[table->table].columns[column].type == COLUMN_ID;

    switch (operation) {
    case SQLITE_INDEX_CONSTRAINT_EQ:
        return is_key || is_id ? EQUAL : 0;
    case SQLITE_INDEX_CONSTRAINT_GT:
    case SQLITE_INDEX_CONSTRAINT_GE:
        return is_key ? AT_LEAST : 0;
    case SQLITE_INDEX_CONSTRAINT_LT:
    case SQLITE_INDEX_CONSTRAINT_LE:
        return is_key ? AT_MOST : 0;
    default:
        return 0;
    }
}

// A search follows one equality, and an id or a frame picks far fewer rows than a queue does.
static int best_equality(const SqlTable *table, const sqlite3_index_info *info) {
    int best = NO_COLUMN;
    for (int index = 0; index < info->nConstraint; index++) {
        const struct sqlite3_index_constraint *constraint = &info->aConstraint[index];
        int column = constraint->iColumn;
        bool is_equality =
            constraint->usable && comparison_for(table, column, constraint->op) == EQUAL;
        if (is_equality &&
            (column == table->keys.id || (column == table->keys.frame && best == NO_COLUMN))) {
            best = column;
        }
    }
    return best;
}

static int plan(sqlite3_vtab *base, sqlite3_index_info *info) {
    const SqlTable *table = (SqlTable *)base;
    sqlite3_str *text = sqlite3_str_new(NULL);
    sqlite3_str_appendf(text, "%llx", info->colUsed);
    double rows = (double)table->row_count + 1;
    int used = 0;
    int best = best_equality(table, info);

    for (int index = 0; index < info->nConstraint; index++) {
        const struct sqlite3_index_constraint *constraint = &info->aConstraint[index];
        Comparison comparison = comparison_for(table, constraint->iColumn, constraint->op);
        bool is_outdone = comparison == EQUAL && best != NO_COLUMN && constraint->iColumn != best;
        if (!constraint->usable || !comparison || is_outdone) {
            continue;
        }

        info->aConstraintUsage[index].argvIndex = ++used;
        sqlite3_str_appendf(text, "%c%d", comparison, constraint->iColumn);
        if (comparison == EQUAL) {
            rows = constraint->iColumn == table->keys.id ? 1 : rows / 100 + 2;
        } else {
            rows = rows / 2 + 1;
        }
    }

    info->estimatedRows = (sqlite3_int64)rows;
    info->estimatedCost = rows;
    info->idxStr = sqlite3_str_finish(text);
    info->needToFreeIdxStr = true;
    return info->idxStr ? SQLITE_OK : SQLITE_NOMEM;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **opened) {
    (void)table;
    SqlCursor *cursor = allocate(1, sizeof *cursor);
    cursor->sorted_column = NO_COLUMN;
    *opened = &cursor->base;
    return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *base) {
    SqlCursor *cursor = (SqlCursor *)base;
    cursor_close(&cursor->cursor);
    array_free(&cursor->sorted);
    free(cursor);
    return SQLITE_OK;
}

static int advance(sqlite3_vtab_cursor *base) {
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

static int search(sqlite3_vtab_cursor *base, int number, const char *text, int count,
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
    return advance(base);
}

static int is_at_end(sqlite3_vtab_cursor *cursor) {
    return !((SqlCursor *)cursor)->row;
}

static int give_column(sqlite3_vtab_cursor *base, sqlite3_context *result, int column) {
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
static int give_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *rowid) {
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

static const sqlite3_module module = {
    .xCreate = create,
    .xConnect = connect,
    .xBestIndex = plan,
    .xDisconnect = disconnect,
    .xDestroy = disconnect,
    .xOpen = open_cursor,
    .xClose = close_cursor,
    .xFilter = search,
    .xNext = advance,
    .xEof = is_at_end,
    .xColumn = give_column,
    .xRowid = give_rowid,
};

bool sql_register_tables(sqlite3 *database, Model *model) {
    int result = sqlite3_create_module(database, "strobo", &module, model);

    for (TableId table = 0; table < TABLE_COUNT && result == SQLITE_OK; table++) {
        char statement[128];
        snprintf(statement, sizeof statement, "CREATE VIRTUAL TABLE \"%s\" USING strobo",
                 table_schemas[table].name);
        result = sqlite3_exec(database, statement, NULL, NULL, NULL);
    }
    return result == SQLITE_OK;
}
