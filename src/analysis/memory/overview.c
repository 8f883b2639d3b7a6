// The `memory` view: the heaps at one point, what fills them, and how that came about.
#include "analysis/memory/allocator.h"
#include "analysis/memory/lives.h"
#include "analysis/memory/ranking.h"
#include "analysis/memory/resources.h"
#include "analysis/memory/totals.h"
#include "analysis/memory/usage.h"
#include "analysis/names.h"
#include "model/cursor.h"

#define NEAR_LIMIT 0.8

enum {
    USUAL_LIMIT = 10
};

static const char *heap_status(Cell share) {
    if (share.type == CELL_NULL || share.real <= NEAR_LIMIT) {
        return NULL;
    }
    return share.real > 1 ? "oversubscribed" : "near its limit";
}

static void add_heaps(const Scope *scope, const Totals *totals, int64_t time_ns) {
    static const Column columns[] = {
        {"id", "Id", UNIT_PLAIN},
        {"device", NULL, UNIT_PLAIN},
        {"name", "Heap", UNIT_TEXT},
        {"size", "Size", UNIT_BYTES},
        {"budget", "Budget", UNIT_BYTES},
        {"usage", NULL, UNIT_BYTES},
        {"allocated_bytes", "Allocated", UNIT_BYTES},
        {"bound_bytes", "Bound", UNIT_BYTES},
        {"unbound_bytes", "Unbound", UNIT_BYTES},
        {"allocations", "Allocations", UNIT_COUNT},
        {"resources", "Resources", UNIT_COUNT},
        {"share", "Full", UNIT_SHARE},
        {"status", "Status", UNIT_TEXT},
        {0},
    };
    Table *table = report_add_table(scope->report,
                                    &(Table){.key = "heaps", .title = "Heaps", .columns = columns});
    array_each (total, &totals->heaps) {
        const HeapRow *heap = total->heap;
        BudgetRow budget = budget_at(scope->model, heap->id, time_ns);
        Cell share =
            share_cell(total->allocated_bytes, budget.budget > 0 ? budget.budget : heap->size);
        table_add(table, id_cell(heap->id), id_cell(heap->device),
                  name_cell(scope->model, heap->name), integer_cell(heap->size),
                  integer_cell(budget.budget), integer_cell(budget.usage),
                  integer_cell(total->allocated_bytes), integer_cell(total->bound_bytes),
                  integer_cell(total->allocated_bytes - total->bound_bytes),
                  integer_cell(total->allocations), integer_cell(total->resources), share,
                  text_cell(heap_status(share)));
    }
}

static int compare_kinds(const void *left_item, const void *right_item) {
    const KindTotal *left = left_item;
    const KindTotal *right = right_item;
    int order = ORDER(right->bytes, left->bytes);
    return order ? order : ORDER(left->kind, right->kind);
}

static void add_kinds(const Scope *scope, Totals *totals) {
    static const Column columns[] = {
        {"kind", "Kind", UNIT_TEXT},
        {"count", "Count", UNIT_COUNT},
        {"bytes", "Size", UNIT_BYTES},
        {"bound_bytes", "Bound", UNIT_BYTES},
        {0},
    };
    Table *table = report_add_table(
        scope->report, &(Table){.key = "kinds", .title = "Resources by kind", .columns = columns});
    array_sort(&totals->kinds, compare_kinds);
    array_each (total, &totals->kinds) {
        if (total->count) {
            table_add(table, name_cell(scope->model, total->kind), integer_cell(total->count),
                      integer_cell(total->bytes), integer_cell(total->bound_bytes));
        }
    }
}

static void add_largest(const Inventory *inventory, int64_t limit) {
    Ranking ranking = {.limit = limit};
    each_row (ResourceRow, resource, inventory->scope->model) {
        if (standing_of(inventory, resource)->alive &&
            !is_wrapper(inventory->scope->model, resource)) {
            ranking_offer(&ranking, resource, resource->size);
        }
    }
    add_ranked_resources(inventory, &ranking, "Largest resources");
}

static void add_pinned(const Inventory *inventory, int64_t limit) {
    static const Column columns[] = {
        {"allocation", "Allocation", UNIT_PLAIN}, {"size", "Size", UNIT_BYTES},
        {"resource", "Resource", UNIT_PLAIN},     {"name", "Name", UNIT_TEXT},
        {"bound_bytes", "Uses", UNIT_BYTES},      {0},
    };
    const Scope *scope = inventory->scope;
    Table *table =
        report_add_table(scope->report, &(Table){
                                            .key = "pinned",
                                            .title = "Large blocks held by one small resource",
                                            .columns = columns,
                                        });
    Ranking ranking = {.limit = limit};
    array_each (block, &inventory->blocks) {
        if (is_pinned(block)) {
            ranking_offer(&ranking, block, unbound_bytes(block));
        }
    }

    ranking_finish(&ranking, table);
    array_each (ranked, &ranking.best) {
        const Block *block = ranked->item;
        const ResourceRow *survivor = block->tenants[0].resource;
        table_add(table, id_cell(block->row->id), integer_cell(block->row->size),
                  id_cell(survivor->id), name_cell(scope->model, survivor->name),
                  integer_cell(block->bound_bytes));
    }
    array_free(&ranking.best);
}

static void add_failures(const Scope *scope, int64_t limit) {
    static const Column columns[] = {
        {"time_ns", "Time", UNIT_TIME},
        {"heap", NULL, UNIT_PLAIN},
        {"name", "Heap", UNIT_TEXT},
        {"size", "Size", UNIT_BYTES},
        ORIGIN_COLUMNS,
        {0},
    };
    Table *table = report_add_table(
        scope->report,
        &(Table){.key = "failures", .title = "Failed allocations", .columns = columns});
    Text failed = model_find_text(scope->model, "failed");
    if (failed < 0) {
        return;
    }

    each_scanned (MemoryEventRow, event, scope->model, NULL) {
        if (event->action != failed || !scope_has(scope, event->object) ||
            !table_has_room(table, limit)) {
            continue;
        }
        OriginCells origin = origin_cells(&scope->origins, event->stack, scope->report);
        table_add(table, integer_cell(event->time_ns), id_cell(event->object),
                  text_cell(heap_name(scope->model, event->object)), optional_cell(event->size),
                  ORIGIN_CELLS(origin));
    }
}

static bool give_overview(const Scope *scope) {
    Point point;
    if (!argument_point(scope, "at", "peak", &point)) {
        return false;
    }
    int64_t limit = limit_or(scope->question, USUAL_LIMIT);

    Inventory inventory = inventory_at(scope, point);
    Totals totals = totals_of(&inventory);
    add_inventory_point(&inventory);
    add_heaps(scope, &totals, point.time_ns);
    add_allocators(scope, point.time_ns);
    add_kinds(scope, &totals);
    add_largest(&inventory, limit);
    add_pinned(&inventory, limit);
    totals_free(&totals);
    inventory_free(&inventory);

    add_failures(scope, limit);
    add_usage_outline(scope);
    return true;
}

static bool answer(const Question *question) {
    return answer_in_scope(question, give_overview);
}

const View memory_view = {
    .name = "memory",
    .summary = "the heaps at a point, and what fills them",
    .options = (const Option[]){AT_OPTION, DEVICE_OPTION, {0}},
    .answer = answer,
};
