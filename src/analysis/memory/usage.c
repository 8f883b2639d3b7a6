#include "analysis/memory/usage.h"

#include "analysis/memory/moments.h"
#include "analysis/memory/point.h"
#include "analysis/memory/totals.h"
#include "analysis/names.h"

enum {
    OUTLINE_SAMPLES = 10,
    USUAL_SAMPLES = 20,
    MOST_SAMPLES = 10000,
};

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
            table_add(table, id_cell(heap->id), name_cell(scope->model, heap->name),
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
            table_add(table, name_cell(scope->model, resource->kind),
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

static bool answer(const Question *question) {
    return answer_in_scope(question, give_usage);
}

static const Option options[] = {
    {.name = "from", .value = "POINT", .help = "begin here instead of at the start"},
    {.name = "to", .value = "POINT", .help = "stop here instead of at the end"},
    {.name = "samples", .value = "N", .help = "divide the time in N steps; 20 by default"},
    DEVICE_OPTION,
    {0},
};

const View memory_usage_view = {
    .name = "memory_usage",
    .summary = "memory in use over time, by heap and by kind",
    .options = options,
    .answer = answer,
};
