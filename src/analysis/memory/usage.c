#include "analysis/memory/usage.h"

#include "analysis/memory/levels.h"
#include "analysis/memory/lives.h"
#include "analysis/memory/snapshots.h"
#include "analysis/memory/totals.h"

#include <inttypes.h>

enum {
    OUTLINE_SAMPLES = 10,
    USUAL_SAMPLES = 20,
    MOST_SAMPLES = 10000,
};

// The moments to look at. Its arrays live in the report's arena.
typedef struct {
    int64_t *times;
    size_t count;
} Moments;

// Both ends, and `steps` - 1 moments between them.
static Moments spread_moments(const Scope *scope, int64_t first, int64_t last, int64_t steps) {
    Moments moments = {arena_new(&scope->report->arena, int64_t, (size_t)steps + 1),
                       (size_t)steps + 1};
    int64_t length = last - first;
    for (int64_t step = 0; step <= steps; step++) {
        moments.times[step] = first + length / steps * step + length % steps * step / steps;
    }
    return moments;
}

// Frees the levels.
static const Level *sample(const Scope *scope, Levels *levels, Moments moments) {
    Level *samples = arena_new(&scope->report->arena, Level, moments.count);
    levels_sample(levels, moments.times, moments.count, samples);
    levels_free(levels);
    return samples;
}

// Of one heap, or of all for 0.
static const Level *sample_allocations(const Scope *scope, Id heap, Moments moments) {
    Levels levels = {0};
    each_row (AllocationRow, row, scope->model) {
        if ((!heap || row->heap == heap) && scope_has(scope, row->heap)) {
            levels_add(&levels, row->start_ns, row->end_ns, row->size);
        }
    }
    return sample(scope, &levels, moments);
}

// Of one kind, or for 0 of all, where parts and containers add no bytes of their own.
static const Level *sample_resources(const Scope *scope, Text kind, Moments moments) {
    Levels levels = {0};
    each_row (ResourceRow, row, scope->model) {
        if ((!kind || row->kind == kind) && scope_has_resource(scope, row)) {
            bool repeats = kind ? is_wrapper(scope->model, row)
                                : row->parent || is_container(scope->model, row);
            levels_add(&levels, row->start_ns, end_of_resource(scope->model, row),
                       repeats ? 0 : row->size);
        }
    }
    return sample(scope, &levels, moments);
}

void add_usage_outline(const Scope *scope) {
    static const Column columns[] = {
        {"time_ns", "Time", UNIT_TIME},
        {"frame", "Frame", UNIT_COUNT},
        {"allocated_bytes", "Allocated", UNIT_BYTES},
        {"peak_bytes", "Most since last", UNIT_BYTES},
        {"resources", "Resources", UNIT_COUNT},
        {"resource_bytes", "Their size", UNIT_BYTES},
        {0},
    };
    Table *table = report_add_table(
        scope->report, &(Table){.key = "over_time", .title = "Over time", .columns = columns});
    Moments moments = spread_moments(scope, scope->times.first, scope->times.last, OUTLINE_SAMPLES);
    const Level *allocations = sample_allocations(scope, 0, moments);
    const Level *resources = sample_resources(scope, 0, moments);

    for (size_t index = 1; index < moments.count && has_memory_records(scope->model); index++) {
        table_add(table, integer_cell(moments.times[index]),
                  integer_cell(scope_frame_at(scope, moments.times[index])),
                  integer_cell(allocations[index].bytes.last),
                  integer_cell(allocations[index].bytes.most),
                  integer_cell(resources[index].count.last),
                  integer_cell(resources[index].bytes.last));
    }
}

static void add_heap_usage(const Scope *scope, Moments moments) {
    static const Column columns[] = {
        {"heap", "Id", UNIT_PLAIN},
        {"name", "Heap", UNIT_TEXT},
        {"time_ns", "Time", UNIT_TIME},
        {"allocations", "Allocations", UNIT_COUNT},
        {"allocated_bytes", "Allocated", UNIT_BYTES},
        {"peak_bytes", "Most since last", UNIT_BYTES},
        {"budget", "Budget", UNIT_BYTES},
        {"usage", "Driver's count", UNIT_BYTES},
        {0},
    };
    Table *table = report_add_table(
        scope->report, &(Table){.key = "heap_usage", .title = "By heap", .columns = columns});

    each_row (HeapRow, heap, scope->model) {
        if (!scope_has(scope, heap->device)) {
            continue;
        }
        const Level *levels = sample_allocations(scope, heap->id, moments);
        for (size_t index = 0; index < moments.count; index++) {
            BudgetRow budget = budget_at(scope->model, heap->id, moments.times[index]);
            table_add(table, id_cell(heap->id), text_cell(model_text(scope->model, heap->name)),
                      integer_cell(moments.times[index]), integer_cell(levels[index].count.last),
                      integer_cell(levels[index].bytes.last),
                      integer_cell(levels[index].bytes.most), integer_cell(budget.budget),
                      integer_cell(budget.usage));
        }
    }
}

// Bytes are NULL while none of the kind's resources tells its size.
static Cell bytes_cell(int64_t bytes, int64_t count) {
    return integer_cell(count && !bytes ? MISSING : bytes);
}

static void add_kind_usage(const Scope *scope, Moments moments) {
    static const Column columns[] = {
        {"kind", "Kind", UNIT_TEXT},
        {"time_ns", "Time", UNIT_TIME},
        {"count", "Count", UNIT_COUNT},
        {"bytes", "Size", UNIT_BYTES},
        {"peak_bytes", "Most since last", UNIT_BYTES},
        {0},
    };
    Table *table = report_add_table(
        scope->report, &(Table){.key = "kind_usage", .title = "By kind", .columns = columns});

    Map done = {0};
    each_row (ResourceRow, resource, scope->model) {
        if (!resource->kind || map_get(&done, (uint64_t)resource->kind)) {
            continue;
        }
        map_put(&done, (uint64_t)resource->kind, true);

        const Level *levels = sample_resources(scope, resource->kind, moments);
        for (const Level *level = levels; level < levels + moments.count; level++) {
            table_add(table, text_cell(model_text(scope->model, resource->kind)),
                      integer_cell(moments.times[level - levels]), integer_cell(level->count.last),
                      bytes_cell(level->bytes.last, level->count.last),
                      bytes_cell(level->bytes.most, level->count.most));
        }
    }
    map_free(&done);
}

static bool give_usage(const Scope *scope) {
    Point from;
    Point to;
    int64_t steps = USUAL_SAMPLES;
    Error *error = scope->question->error;
    if (!argument_span(scope, &from, &to) ||
        !argument_count(scope->question->arguments, "samples", &steps, error)) {
        return false;
    }
    if (steps < 1 || steps > MOST_SAMPLES) {
        return fail(error, "--samples takes a number from 1 to %d.", MOST_SAMPLES);
    }

    Moments moments = spread_moments(scope, from.time_ns, to.time_ns, steps);
    add_heap_usage(scope, moments);
    add_kind_usage(scope, moments);
    return true;
}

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

static bool answer_usage(const Question *question) {
    return answer_in_scope(question, give_usage);
}

static bool answer_snapshots(const Question *question) {
    return answer_in_scope(question, give_snapshots);
}

static const Option usage_options[] = {
    {.name = "from", .value = "POINT", .help = "begin here instead of at the start"},
    {.name = "to", .value = "POINT", .help = "stop here instead of at the end"},
    {.name = "samples", .value = "N", .help = "divide the time in N steps; 20 by default"},
    DEVICE_OPTION,
    {0},
};

const View memory_usage_view = {
    .name = "memory_usage",
    .summary = "memory in use over time, by heap and by kind",
    .options = usage_options,
    .answer = answer_usage,
};

const View snapshots_view = {
    .name = "snapshots",
    .summary = "the named points, and the memory in use at each",
    .options = (const Option[]){DEVICE_OPTION, {0}},
    .answer = answer_snapshots,
};
