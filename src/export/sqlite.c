// A database with the tables that `strobo query` has.
#include "export/rows.h"

#include "model/sql.h"

#include <sqlite3.h>

static bool execute(sqlite3 *database, const char *sql) {
    return sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK;
}

// Creates the table, and returns the statement that fills it; NULL on failure.
static sqlite3_stmt *create_table(sqlite3 *database, Arena *arena, const TableSchema *schema) {
    const char *columns = "";
    const char *marks = "";
    for (int index = 0; index < schema->column_count; index++) {
        const ColumnSchema *column = &schema->columns[index];
        const char *comma = index ? ", " : "";
        columns = arena_format(arena, "%s%s\"%s\" %s", columns, comma, column->name,
                               sql_type(column->type));
        marks = arena_format(arena, "%s%s?", marks, comma);
    }

    sqlite3_stmt *insert = NULL;
    if (execute(database, arena_format(arena, "CREATE TABLE \"%s\" (%s)", schema->name, columns))) {
        const char *sql =
            arena_format(arena, "INSERT INTO \"%s\" VALUES (%s)", schema->name, marks);
        sqlite3_prepare_v2(database, sql, -1, &insert, NULL);
    }
    return insert;
}

static void bind_cell(sqlite3_stmt *statement, int number, Cell cell) {
    if (cell.type == CELL_TEXT) {
        sqlite3_bind_text(statement, number, cell.text, -1, SQLITE_STATIC);
    } else if (cell.type == CELL_INTEGER) {
        sqlite3_bind_int64(statement, number, cell.integer);
    } else if (cell.type == CELL_REAL) {
        sqlite3_bind_double(statement, number, cell.real);
    } else {
        sqlite3_bind_null(statement, number);
    }
}

static bool insert_rows(Export *export, TableId table, sqlite3_stmt *insert) {
    RowCells values;
    each_exported(row, export, table) {
        read_cells(&values, export->model, table, row);
        for (int index = 0; index < table_schemas[table].column_count; index++) {
            bind_cell(insert, index + 1, values.cells[index]);
        }
        sqlite3_step(insert);
        if (sqlite3_reset(insert) != SQLITE_OK) {
            return false;
        }
    }
    return true;
}

static bool write_table(Export *export, TableId table, sqlite3 *database) {
    const TableSchema *schema = &table_schemas[table];
    Arena arena = {0};
    sqlite3_stmt *insert = create_table(database, &arena, schema);
    bool written = insert && insert_rows(export, table, insert);

    if (written && schema_keys(table).id != NO_COLUMN) {
        written = execute(database, arena_format(&arena, "CREATE INDEX %s_by_id ON \"%s\" (id)",
                                                 schema->name, schema->name));
    }
    if (written) {
        sqlite3_finalize(insert);
    }
    arena_free(&arena);
    return written;
}

bool export_sqlite(Export *export, const char *path, Error *error) {
    // SQLite gives names such as ":memory:" a meaning. A file that fails is thrown away, and so
    // needs no journal.
    Arena arena = {0};
    const char *plain_path = arena_format(&arena, "%s%s", *path == '/' ? "" : "./", path);
    sqlite3 *database = NULL;
    bool written =
        sqlite3_open_v2(plain_path, &database, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK &&
        execute(database, "PRAGMA journal_mode = OFF; BEGIN");

    for (TableId table = 0; written && table < TABLE_COUNT; table++) {
        written = !is_exported(table) || write_table(export, table, database);
    }
    written = (written && execute(database, "COMMIT")) ||
              fail(error, "cannot write the database: %s.", sqlite3_errmsg(database));

    // A statement that failed is kept until here, so that its message is the one reported.
    sqlite3_finalize(database ? sqlite3_next_stmt(database, NULL) : NULL);
    sqlite3_close(database);
    arena_free(&arena);
    return written;
}
