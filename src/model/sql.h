// The model's tables as SQLite virtual tables, which read its rows in place.
#pragma once

#include "model/model.h"

#include <sqlite3.h>

// A connection that can only read. The model must outlive it; close it with sqlite3_close().
sqlite3 *sql_open(Model *model, Error *error);

// Compiles exactly one statement, which must only read. Finalise it with sqlite3_finalize().
sqlite3_stmt *sql_prepare(sqlite3 *database, const char *text, Error *error);

// TEXT, REAL or INTEGER.
const char *sql_type(ColumnType type);

// For model/sql.c: makes every table available on a connection.
bool sql_register_tables(sqlite3 *database, Model *model);
