#include "support/unit.h"

#include <strobo/trace.h>

#include <stdio.h>

static StroboTrace *open_text(const char *content, char *message, size_t size) {
    FILE *file = tmpfile();
    char path[64];
    fputs(content, file);
    fflush(file);
    snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(file));

    StroboTrace *trace = strobo_trace_open(path, message, size);
    fclose(file);
    return trace;
}

TEST(values_come_with_their_types) {
    StroboTrace *trace = open_text("fps,frametime,gpu_load\n50,20,97.5\n", NULL, 0);
    StroboRows *rows = strobo_rows_open(trace, "counter");
    int name = strobo_column(rows, "name");

    assert_true(strobo_rows_next(rows));
    assert_string_equal(strobo_column_name(rows, name), "name");
    assert_string_equal(strobo_text(rows, name), "gpu_load");
    assert_float_equal(strobo_real(rows, strobo_column(rows, "value")), 97.5, 0);
    assert_int_equal(strobo_type(rows, strobo_column(rows, "time_ns")), STROBO_INTEGER);
    assert_int_equal(strobo_integer(rows, name), 0);
    assert_int_equal(strobo_type(rows, strobo_column(rows, "absent")), STROBO_NULL);
    assert_false(strobo_rows_next(rows));
    assert_true(strobo_trace_is_whole(trace));

    strobo_rows_close(rows);
    strobo_trace_close(trace);
}

TEST(every_listed_table_opens_and_no_other) {
    StroboTrace *trace = open_text("fps,frametime\n50,20\n5", NULL, 0);
    int count = 0;
    for (; strobo_table_name(count); count++) {
        StroboRows *rows = strobo_rows_open(trace, strobo_table_name(count));
        assert_non_null(rows);
        strobo_rows_close(rows);
    }

    assert_true(count >= 20);
    assert_null(strobo_rows_open(trace, "absent"));
    assert_false(strobo_trace_is_whole(trace));
    strobo_trace_close(trace);
}

TEST(a_failure_gives_its_cause_within_the_room_for_it) {
    char message[12];
    assert_null(strobo_trace_open("/absent", message, sizeof message));
    assert_string_equal(message, "cannot open");
    assert_null(open_text("prose", NULL, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_come_with_their_types),
        cmocka_unit_test(every_listed_table_opens_and_no_other),
        cmocka_unit_test(a_failure_gives_its_cause_within_the_room_for_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
