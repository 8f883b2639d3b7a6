// The virtual tables, against ordinary SQLite tables that are given the same rows.
#include "support/unit.h"

#include "model/sql.h"
#include "trace/writer.h"

#include <stdio.h>
#include <sys/mman.h>

enum {
    FRAME_COUNT = 200,
    EVENTS_PER_FRAME = 100,
};

static Model *model;
static sqlite3 *subject;
static sqlite3 *reference;

static void run_on_reference(char *statement) {
    assert_int_equal(sqlite3_exec(reference, statement, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_free(statement);
}

// Every tenth is a pass, which holds the next nine. Some are untimed, and they overlap in time.
static void add_event(TraceWriter *writer, int frame, int index) {
    int id = 1000 + frame * EVENTS_PER_FRAME + index;
    int parent = index % 10 ? id - index % 10 : 0;
    int start = id % 17 ? id * 10 - id % 7 * 30 : -1;

    trace_write(writer, &(EventRow){
                            .id = id,
                            .parent = parent,
                            .frame = frame,
                            .kind = parent ? EVENT_DRAW : EVENT_PASS,
                            .start_ns = start < 0 ? MISSING : start,
                            .duration_ns = start < 0 ? MISSING : 50,
                        });
    run_on_reference(
        sqlite3_mprintf("INSERT INTO event VALUES (%d, nullif(%d, 0), %d, %Q, nullif(%d, -1))", id,
                        parent, frame, parent ? "draw" : "pass", start));
}

static int make_tables(__attribute__((unused)) void **state) {
    Error error;
    int file = memfd_create("trace", 0);
    TraceWriter *writer = trace_writer_create(file);
    sqlite3_open(":memory:", &reference);
    run_on_reference(sqlite3_mprintf("CREATE TABLE frame (id INTEGER PRIMARY KEY, number INTEGER);"
                                     "CREATE TABLE event (id INTEGER PRIMARY KEY, parent INTEGER, "
                                     "frame INTEGER, kind TEXT, start_ns INTEGER)"));

    for (int frame = 1; frame <= FRAME_COUNT; frame++) {
        trace_write(writer, &(FrameRow){.id = frame, .process = 1, .number = frame - 1});
        run_on_reference(sqlite3_mprintf("INSERT INTO frame VALUES (%d, %d)", frame, frame - 1));
        for (int index = 0; index < EVENTS_PER_FRAME; index++) {
            add_event(writer, frame, index);
        }
        if (frame % 16 == 0) {
            trace_flush(writer);
        }
    }

    assert_true(trace_writer_close(writer, &error));
    model = model_open_descriptor(file, "test", &error);
    subject = sql_open(model, &error);
    return !subject;
}

static int drop_tables(__attribute__((unused)) void **state) {
    sqlite3_close(subject);
    sqlite3_close(reference);
    model_close(model);
    return 0;
}

static int64_t answer(sqlite3 *database, const char *query) {
    sqlite3_stmt *statement;
    assert_int_equal(sqlite3_prepare_v2(database, query, -1, &statement, NULL), SQLITE_OK);
    assert_int_equal(sqlite3_step(statement), SQLITE_ROW);
    int64_t value = sqlite3_column_int64(statement, 0);
    sqlite3_finalize(statement);
    return value;
}

static void expect_same_events(const char *clauses) {
    char query[512];
    snprintf(query, sizeof query, "SELECT sum(event.id * event.id) FROM event %s", clauses);
    if (answer(subject, query) != answer(reference, query)) {
        fail_msg("a different answer to: %s\n", query);
    }
}

TEST(constraints_that_are_pushed_down_select_the_same_rows) {
    static const char *const conditions[] = {
        "true",
        "id = 5000",
        "id = '5000'",
        "id = 5000.0",
        "id = NULL",
        "id > 20990",
        "id < 1200.5",
        "id >= 2699 AND id <= 2700",
        "id > 9000 AND id < 3000",
        "id < 'text'",
        "id IN (1100, 9000, 5, 21099)",
        "frame = 17",
        "frame BETWEEN 16 AND 17",
        "frame > 0",
        "start_ns = 49940",
        "start_ns > 100000",
        "start_ns < 27000",
        "start_ns IS NULL",
        "start_ns >= -9223372036854775807",
        "parent = 5000",
        "parent = 0",
        "parent IS NULL",
        "kind = 'pass' AND frame <= 3",
        "id = 5000 OR frame = 41 OR start_ns < 12000",
    };
    assert_int_equal(answer(subject, "SELECT count(*) FROM event"), FRAME_COUNT * EVENTS_PER_FRAME);

    for (size_t index = 0; index < COUNT_OF(conditions); index++) {
        char clauses[256];
        snprintf(clauses, sizeof clauses, "WHERE %s", conditions[index]);
        expect_same_events(clauses);
    }
}

TEST(joins_select_the_same_rows) {
    expect_same_events("JOIN frame ON frame.id = event.frame WHERE number % 7 = 3");
    expect_same_events("JOIN event AS child ON child.parent = event.id WHERE child.id % 3 = 0");
    expect_same_events(
        "LEFT JOIN event AS above ON above.id = event.parent WHERE above.start_ns IS NULL");
    expect_same_events("WHERE frame IN (SELECT id FROM frame WHERE number BETWEEN 5 AND 9)");
    expect_same_events(
        "JOIN event AS other ON other.start_ns = event.start_ns AND other.id <> event.id");
}

static int64_t rows_visited(const char *query) {
    sqlite3_stmt *statement;
    assert_int_equal(sqlite3_prepare_v2(subject, query, -1, &statement, NULL), SQLITE_OK);
    assert_int_equal(sqlite3_step(statement), SQLITE_ROW);

    // SQLite takes at least one step for each row that a table gives it.
    int steps = sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_VM_STEP, false);
    sqlite3_finalize(statement);
    return steps;
}

TEST(a_constraint_spares_sqlite_the_other_rows) {
    const int64_t all = FRAME_COUNT * EVENTS_PER_FRAME;
    assert_true(rows_visited("SELECT count(*) FROM event WHERE +frame = 17") > all);
    assert_true(rows_visited("SELECT count(*) FROM event WHERE frame = 17") < all / 10);
    assert_true(rows_visited("SELECT count(*) FROM event WHERE id = 5000") < all / 10);
    assert_true(rows_visited("SELECT count(*) FROM event WHERE start_ns < 12000") < all / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constraints_that_are_pushed_down_select_the_same_rows),
        cmocka_unit_test(joins_select_the_same_rows),
        cmocka_unit_test(a_constraint_spares_sqlite_the_other_rows),
    };
    return cmocka_run_group_tests(tests, make_tables, drop_tables);
}
