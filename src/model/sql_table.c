#include "model/sql_table.h"

#include <stdio.h>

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

static const sqlite3_module module = {
    .xCreate = create,
    .xConnect = connect,
    .xBestIndex = sql_plan,
    .xDisconnect = disconnect,
    .xDestroy = disconnect,
    .xOpen = sql_open_cursor,
    .xClose = sql_close_cursor,
    .xFilter = sql_search,
    .xNext = sql_advance,
    .xEof = sql_is_at_end,
    .xColumn = sql_give_column,
    .xRowid = sql_give_rowid,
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
