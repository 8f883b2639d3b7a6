// One SQLite virtual table for each of the model's tables. For the parts of that module.
#pragma once

#include "model/sql.h"

typedef struct {
    sqlite3_vtab base;
    Model *model;
    TableId table;
    KeyColumns keys;
    size_t row_count;
} SqlTable;

// A plan is the columns used, in hexadecimal, then for each constraint a Comparison and a column.
typedef enum {
    EQUAL = '=',
    AT_LEAST = '>',
    AT_MOST = '<'
} Comparison;

int sql_plan(sqlite3_vtab *base, sqlite3_index_info *info);

int sql_open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **opened);
int sql_close_cursor(sqlite3_vtab_cursor *base);
int sql_advance(sqlite3_vtab_cursor *base);
int sql_search(sqlite3_vtab_cursor *base, int number, const char *text, int count,
               sqlite3_value **values);
int sql_is_at_end(sqlite3_vtab_cursor *cursor);
int sql_give_column(sqlite3_vtab_cursor *base, sqlite3_context *result, int column);
int sql_give_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *rowid);
