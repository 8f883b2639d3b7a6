// The result of an SQL statement as columns and cells, one row at a time.
#pragma once

#include "analysis/report.h"
#include "base/error.h"

#include <sqlite3.h>

typedef struct {
    sqlite3_stmt *statement;
    Column *columns; // a name that comes twice gets a suffix, as in `name:2`
    Cell *cells;
    int result;
} SqlRows;

// The columns and cells live in `arena`. The statement stays the caller's.
SqlRows sql_rows_open(Arena *arena, sqlite3_stmt *statement);

// Fills `cells`. Their text lasts until the next call, unless there is an arena to keep it in.
bool sql_rows_next(SqlRows *rows, Arena *keep);

// After the last row: false if the statement failed on the way.
bool sql_rows_finished(const SqlRows *rows, Error *error);
