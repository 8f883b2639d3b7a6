#include "analysis/memory/snapshots.h"
#include "trace/writer.h"

#include "support/unit.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static Error error;

// A trace with the one snapshot "loaded", at 50 ns.
static Model *record(const char *origin) {
    int descriptor = open("run.strobo", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    TraceWriter *writer = trace_writer_create(descriptor);
    trace_write_meta(writer, "clock_origin_ns", "%s", origin);
    trace_write(writer, &(SnapshotRow){.name = trace_text(writer, "loaded"), .time_ns = 50});
    assert_true(trace_writer_close(writer, &error));
    close(descriptor);
    return model_open("run.strobo", &error);
}

static void assert_snapshots(Model *model, const char *expected) {
    Arena arena = {0};
    const char *found = "";
    Snapshots snapshots = snapshots_of(model, &arena);
    array_each (snapshot, &snapshots) {
        found = arena_format(&arena, "%s%s@%d;", found, snapshot->name, (int)snapshot->time_ns);
    }
    assert_string_equal(found, expected);
    array_free(&snapshots);
    arena_free(&arena);
}

TEST(added_snapshots_last_and_sort_among_the_programs) {
    Model *model = record("1");
    assert_true(snapshot_add(model, "boss\tfight", 90, &error));
    assert_true(snapshot_add(model, "menu", 10, &error));
    model_close(model);

    model = model_open("run.strobo", &error);
    assert_snapshots(model, "menu@10;loaded@50;boss\tfight@90;");
    assert_true(snapshot_remove(model, "menu", &error));
    assert_snapshots(model, "loaded@50;boss\tfight@90;");
    model_close(model);
}

TEST(bad_additions_and_removals_change_nothing) {
    Model *model = record("2");
    assert_false(snapshot_add(model, "loaded", 10, &error));
    assert_false(snapshot_add(model, "", 10, &error));
    assert_false(snapshot_add(model, "two\n7\tlines", 10, &error));
    assert_false(snapshot_add(model, "early", -1, &error));
    assert_false(snapshot_remove(model, "loaded", &error));
    assert_snapshots(model, "loaded@50;");
    model_close(model);
}

TEST(a_new_recording_does_not_inherit_snapshots) {
    Model *model = record("3");
    assert_true(snapshot_add(model, "menu", 10, &error));
    model_close(model);

    model = record("4");
    assert_snapshots(model, "loaded@50;");
    model_close(model);
}

int main(void) {
    char folder[] = "/tmp/strobo-snapshots-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0) {
        return EXIT_FAILURE;
    }

    const struct CMUnitTest tests[] = {
        cmocka_unit_test(added_snapshots_last_and_sort_among_the_programs),
        cmocka_unit_test(bad_additions_and_removals_change_nothing),
        cmocka_unit_test(a_new_recording_does_not_inherit_snapshots),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);

    unlink("run.strobo");
    unlink("run.strobo.snapshots");
    rmdir(folder);
    return failures;
}
