#include "render/sql_rows.h"

static bool is_taken(const Column *columns, const char *key) {
    for (const Column *column = columns; column->key; column++) {
        if (strcmp(column->key, key) == 0) {
            return true;
        }
    }
    return false;
}

SqlRows sql_rows_open(Arena *arena, sqlite3_stmt *statement) {
    int count = sqlite3_column_count(statement);
    SqlRows rows = {
        .statement = statement,
        .columns = arena_new(arena, Column, count + 1),
        .cells = arena_new(arena, Cell, count),
    };

    for (int index = 0; index < count; index++) {
        const char *name = sqlite3_column_name(statement, index);
        const char *key = arena_format(arena, "%s", name);
        for (int repeat = 2; is_taken(rows.columns, key); repeat++) {
            key = arena_format(arena, "%s:%d", name, repeat);
        }
        rows.columns[index] = (Column){.key = key, .title = key, .unit = UNIT_PLAIN};
    }
    return rows;
}

static Cell cell_at(sqlite3_stmt *statement, int index, Arena *keep) {
    switch (sqlite3_column_type(statement, index)) {
    case SQLITE_NULL:
        return text_cell(NULL);
    case SQLITE_INTEGER:
        return (Cell){.type = CELL_INTEGER, .integer = sqlite3_column_int64(statement, index)};
    case SQLITE_FLOAT:
        return real_cell(sqlite3_column_double(statement, index));
    default: {
        const char *text = (const char *)sqlite3_column_text(statement, index);
        return text_cell(keep && text ? arena_copy(keep, text, strlen(text)) : text);
    }
    }
}

bool sql_rows_next(SqlRows *rows, Arena *keep) {
    rows->result = sqlite3_step(rows->statement);
    for (int index = 0; rows->result == SQLITE_ROW && rows->columns[index].key; index++) {
        rows->cells[index] = cell_at(rows->statement, index, keep);
    }
    return rows->result == SQLITE_ROW;
}

bool sql_rows_finished(const SqlRows *rows, Error *error) {
    return rows->result == SQLITE_DONE ||
           fail(error, "SQL error: %s.", sqlite3_errmsg(sqlite3_db_handle(rows->statement)));
}
