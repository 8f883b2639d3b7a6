#include "serve/query.h"

#include "base/clock.h"
#include "base/units.h"
#include "model/sql.h"
#include "render/sql_rows.h"

#define TIME_LIMIT (5 * SECOND)

enum {
    MAX_ROWS = 10000,
    MAX_RESULT_SIZE = 64 << 20,
    MAX_VALUE_SIZE = 1 << 20,
    STEPS_BETWEEN_CHECKS = 1000,
};

static int is_past(void *deadline) {
    return clock_now() > *(const int64_t *)deadline;
}

static size_t size_of_row(const Cell *cells, size_t count) {
    size_t size = count * sizeof *cells;
    for (size_t index = 0; index < count; index++) {
        size += cells[index].type == CELL_TEXT ? strlen(cells[index].text) : 0;
    }
    return size;
}

static bool add_rows(Report *report, sqlite3_stmt *statement, Error *error) {
    SqlRows rows = sql_rows_open(&report->arena, statement);
    Table *table = report_add_table(report, &(Table){.key = "rows", .columns = rows.columns});

    for (size_t size = 0; sql_rows_next(&rows, &report->arena);) {
        if (table->row_count == MAX_ROWS || size > MAX_RESULT_SIZE) {
            report_note(report, "These are the first %s rows. `strobo query` prints them all.",
                        format_count((int64_t)table->row_count).text);
            return true;
        }
        table_add_cells(table, rows.cells, table->column_count);
        size += size_of_row(rows.cells, table->column_count);
    }

    if (rows.result == SQLITE_INTERRUPT) {
        error_set_cause(error, "the query was stopped after %s.", format_duration(TIME_LIMIT).text);
        return suggest(error, "Narrow it by frame or time, or run it with `strobo query`.");
    }
    return sql_rows_finished(&rows, error);
}

bool add_query_result(Report *report, Model *model, const char *sql, Error *error) {
    sqlite3 *database = sql_open(model, error);
    if (!database) {
        return false;
    }

    int64_t deadline = clock_now() + TIME_LIMIT;
    sqlite3_progress_handler(database, STEPS_BETWEEN_CHECKS, is_past, &deadline);
    sqlite3_limit(database, SQLITE_LIMIT_LENGTH, MAX_VALUE_SIZE);
    sqlite3_stmt *statement = sql_prepare(database, sql, error);
    bool added = statement && add_rows(report, statement, error);

    sqlite3_finalize(statement);
    sqlite3_close(database);
    return added;
}
