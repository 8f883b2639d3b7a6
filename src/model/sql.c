#include "model/sql.h"

#include <strings.h>

static bool is_describing_pragma(const char *name) {
    return strcasecmp(name, "table_info") == 0 || strcasecmp(name, "table_xinfo") == 0 ||
           strcasecmp(name, "table_list") == 0;
}

// ATTACH and some pragmas count as reading for sqlite3_stmt_readonly(), yet reach other files.
static int authorise(void *context, int action, const char *subject, const char *detail,
                     const char *database, const char *trigger) {
    (void)context, (void)detail, (void)database, (void)trigger;

    switch (action) {
    case SQLITE_ATTACH:
    case SQLITE_DETACH:
    case SQLITE_TRANSACTION:
    case SQLITE_SAVEPOINT:
        return SQLITE_DENY;
    case SQLITE_PRAGMA:
        return is_describing_pragma(subject) ? SQLITE_OK : SQLITE_DENY;
    default:
        return SQLITE_OK;
    }
}

sqlite3 *sql_open(Model *model, Error *error) {
    sqlite3 *database = NULL;
    if (sqlite3_open(":memory:", &database) != SQLITE_OK || !sql_register_tables(database, model)) {
        error_set_cause(error, "SQL is not available: %s.", sqlite3_errmsg(database));
        sqlite3_close(database);
        return NULL;
    }

    sqlite3_db_config(database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER, 0, NULL);
    sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 0, NULL);
    sqlite3_set_authorizer(database, authorise, NULL);
    return database;
}

static bool holds_a_statement(sqlite3 *database, const char *text) {
    sqlite3_stmt *statement = NULL;
    int result = sqlite3_prepare_v2(database, text, -1, &statement, NULL);
    sqlite3_finalize(statement);
    return result != SQLITE_OK || statement;
}

static bool check_statement(sqlite3 *database, int result, sqlite3_stmt *statement,
                            const char *rest, Error *error) {
    if (result == SQLITE_AUTH || (statement && !sqlite3_stmt_readonly(statement))) {
        error_set_cause(error, "a trace is read-only, and that statement is not a query.");
        return suggest(error, "Use SELECT.");
    }
    if (result != SQLITE_OK) {
        error_set_cause(error, "SQL error: %s.", sqlite3_errmsg(database));
        return suggest(error, "List the tables with: SELECT name FROM sqlite_schema; and a "
                              "table's columns with: PRAGMA table_info(event)");
    }
    if (!statement) {
        return fail(error, "the SQL text holds no statement.");
    }
    if (holds_a_statement(database, rest)) {
        error_set_cause(error, "the SQL text holds more than one statement.");
        return suggest(error, "Run them one at a time.");
    }
    return true;
}

sqlite3_stmt *sql_prepare(sqlite3 *database, const char *text, Error *error) {
    sqlite3_stmt *statement = NULL;
    const char *rest = NULL;
    int result = sqlite3_prepare_v2(database, text, -1, &statement, &rest);

    if (!check_statement(database, result, statement, rest, error)) {
        sqlite3_finalize(statement);
        return NULL;
    }
    return statement;
}
