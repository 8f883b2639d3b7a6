// The `memory_delta` view: what changed between two points, by heap and by kind.
#include "analysis/memory/totals.h"
#include "analysis/names.h"

static Totals totals_at(const Scope *scope, Point point) {
    Inventory inventory = inventory_at(scope, point);
    Totals totals = totals_of(&inventory);
    inventory_free(&inventory);
    return totals;
}

static void add_heap_changes(const Scope *scope, const Totals *before, const Totals *after) {
    static const Column columns[] = {
        {"id", "Id", UNIT_PLAIN},
        {"name", "Heap", UNIT_TEXT},
        {"allocations", "Allocations", UNIT_COUNT},
        {"resources", "Resources", UNIT_COUNT},
        {"allocated_bytes", "Allocated", UNIT_BYTES},
        {"bound_bytes", "Bound", UNIT_BYTES},
        {"unbound_bytes", "Unbound", UNIT_BYTES},
        {0},
    };
    Table *table = report_add_table(
        scope->report, &(Table){.key = "heaps", .title = "Change by heap", .columns = columns});

    array_each (new, &after->heaps) {
        const HeapTotal *old = &before->heaps.items[new - after->heaps.items];
        table_add(table, id_cell(new->heap->id), name_cell(scope->model, new->heap->name),
                  integer_cell(new->allocations - old->allocations),
                  integer_cell(new->resources - old->resources),
                  integer_cell(new->allocated_bytes - old->allocated_bytes),
                  integer_cell(new->bound_bytes - old->bound_bytes),
                  integer_cell((new->allocated_bytes - new->bound_bytes) -
                               (old->allocated_bytes - old->bound_bytes)));
    }
}

static int64_t bytes_of(const KindTotal *total) {
    return total->count ? total->bytes : 0;
}

static void add_kind_changes(const Scope *scope, const Totals *before, const Totals *after) {
    static const Column columns[] = {
        {"kind", "Kind", UNIT_TEXT},       {"count", "Count", UNIT_COUNT},
        {"bytes", "Size", UNIT_BYTES},     {"from_count", "Count before", UNIT_COUNT},
        {"to_count", "After", UNIT_COUNT}, {"from_bytes", "Size before", UNIT_BYTES},
        {"to_bytes", "After", UNIT_BYTES}, {0},
    };
    Table *table = report_add_table(
        scope->report, &(Table){.key = "kinds", .title = "Change by kind", .columns = columns});

    array_each (new, &after->kinds) {
        const KindTotal *old = &before->kinds.items[new - after->kinds.items];
        bool known = bytes_of(old) != MISSING && bytes_of(new) != MISSING;
        if (old->count || new->count) {
            table_add(table, name_cell(scope->model, new->kind),
                      integer_cell(new->count - old->count),
                      integer_cell(known ? bytes_of(new) - bytes_of(old) : MISSING),
                      integer_cell(old->count), integer_cell(new->count),
                      integer_cell(bytes_of(old)), integer_cell(bytes_of(new)));
        }
    }
}

static bool give_delta(const Scope *scope) {
    Point from;
    Point to;
    if (!argument_point(scope, "from", "start", &from) ||
        !argument_point(scope, "to", "end", &to)) {
        return false;
    }

    Table *points = add_points_table(scope->report);
    add_point(points, scope, "from", from);
    add_point(points, scope, "to", to);

    Totals before = totals_at(scope, from);
    Totals after = totals_at(scope, to);
    add_heap_changes(scope, &before, &after);
    add_kind_changes(scope, &before, &after);
    totals_free(&before);
    totals_free(&after);
    return true;
}

static bool answer(const Question *question) {
    return answer_in_scope(question, give_delta);
}

static const Option options[] = {
    {.name = "from", .value = "POINT", .help = "the base; the start by default"},
    {.name = "to", .value = "POINT", .help = "the point to compare with it; the end by default"},
    DEVICE_OPTION,
    {0},
};

const View memory_delta_view = {
    .name = "memory_delta",
    .summary = "the change in memory between two points",
    .options = options,
    .answer = answer,
};
