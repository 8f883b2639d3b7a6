// The `snapshots` view: the named points, and the memory in use at each.
#include "analysis/memory/moments.h"
#include "analysis/memory/snapshots.h"

#include <inttypes.h>

// A POINT that means this snapshot and no other.
static const char *point_for(const Snapshot *snapshot, Arena *arena) {
    return arena_format(arena, "%" PRId64 "ns", snapshot->time_ns);
}

static bool give_snapshots(const Scope *scope) {
    static const Column columns[] = {
        {"name", "Snapshot", UNIT_TEXT},
        {"time_ns", "Time", UNIT_TIME},
        {"frame", "Frame", UNIT_COUNT},
        {"source", "From", UNIT_TEXT},
        {"point", NULL, UNIT_TEXT},
        {"allocations", "Allocations", UNIT_COUNT},
        {"allocated_bytes", "Allocated", UNIT_BYTES},
        {"resources", "Resources", UNIT_COUNT},
        {0},
    };
    Arena *arena = &scope->report->arena;
    Snapshots snapshots = snapshots_of(scope->model, arena);
    Moments moments = {arena_new(arena, int64_t, snapshots.count), snapshots.count};
    for (size_t index = 0; index < snapshots.count; index++) {
        moments.times[index] = snapshots.items[index].time_ns;
    }
    const Level *allocations = sample_allocations(scope, 0, moments);
    const Level *resources = sample_resources(scope, 0, moments);

    Table *table =
        report_add_table(scope->report, &(Table){.key = "snapshots", .columns = columns});
    array_each (snapshot, &snapshots) {
        size_t index = (size_t)(snapshot - snapshots.items);
        table_add(
            table, text_cell(snapshot->name), integer_cell(snapshot->time_ns),
            integer_cell(scope_frame_at(scope, snapshot->time_ns)),
            text_cell(snapshot->added ? "viewer" : "program"),
            text_cell(point_for(snapshot, arena)), integer_cell(allocations[index].count.last),
            integer_cell(allocations[index].bytes.last), integer_cell(resources[index].count.last));
    }
    array_free(&snapshots);
    return true;
}

static bool answer(const Question *question) {
    return answer_in_scope(question, give_snapshots);
}

const View snapshots_view = {
    .name = "snapshots",
    .summary = "the named points, and the memory in use at each",
    .options = (const Option[]){DEVICE_OPTION, {0}},
    .answer = answer,
};
