// The `allocations` view: each block of memory at a point, with its layout and its gaps.
#include "analysis/memory/inventory.h"
#include "analysis/memory/lives.h"
#include "analysis/memory/ranking.h"
#include "analysis/names.h"

#include <inttypes.h>

// The share of the free bytes that lies outside the largest gap.
static Cell fragmentation_cell(const Block *block) {
    int64_t unbound = unbound_bytes(block);
    return unbound ? share_cell(unbound - block->largest_gap, unbound) : real_cell(0);
}

static void add_allocations(const Scope *scope, Ranking *ranking) {
    static const Column columns[] = {
        {"id", "Id", UNIT_PLAIN},
        {"heap", NULL, UNIT_PLAIN},
        {"heap_name", "Heap", UNIT_TEXT},
        {"name", "Name", UNIT_TEXT},
        {"size", "Size", UNIT_BYTES},
        {"bound_bytes", "Bound", UNIT_BYTES},
        {"unbound_bytes", "Unbound", UNIT_BYTES},
        {"aliased_bytes", "Aliased", UNIT_BYTES},
        {"resources", "Resources", UNIT_COUNT},
        {"gaps", "Gaps", UNIT_COUNT},
        {"largest_gap", "Largest", UNIT_BYTES},
        {"fragmentation", "Fragmented", UNIT_SHARE},
        {"pinned", NULL, UNIT_FLAG},
        {"implicit", "Implicit", UNIT_FLAG},
        {"imported", NULL, UNIT_FLAG},
        {"start_ns", NULL, UNIT_TIME},
        ORIGIN_COLUMNS,
        {0},
    };
    Table *table = report_add_table(
        scope->report, &(Table){.key = "allocations", .title = "Allocations", .columns = columns});
    ranking_finish(ranking, table);

    array_each (ranked, &ranking->best) {
        const Block *block = ranked->item;
        const AllocationRow *row = block->row;
        Life life = allocation_life(scope->model, row);
        OriginCells origin = origin_cells(&scope->origins, row->stack, scope->report);
        table_add(table, id_cell(row->id), id_cell(row->heap),
                  text_cell(heap_name(scope->model, row->heap)), text_cell(life.name),
                  integer_cell(row->size), integer_cell(block->bound_bytes),
                  integer_cell(unbound_bytes(block)), integer_cell(block->aliased_bytes),
                  integer_cell((int64_t)block->tenant_count), integer_cell(block->gap_count),
                  integer_cell(block->largest_gap), fragmentation_cell(block),
                  integer_cell(is_pinned(block)), integer_cell(life.implicit),
                  integer_cell(row->imported == true), integer_cell(row->start_ns),
                  ORIGIN_CELLS(origin));
    }
}

static void add_gap(Table *table, const Block *block, int64_t start, int64_t end) {
    if (end > start) {
        table_add(table, id_cell(block->row->id), integer_cell(start), integer_cell(end - start),
                  id_cell(0), text_cell("gap"), text_cell(NULL), integer_cell(false));
    }
}

static void add_layout(const Scope *scope, const Ranking *ranking) {
    static const Column columns[] = {
        {"allocation", "Allocation", UNIT_PLAIN},
        {"offset", "Offset", UNIT_COUNT},
        {"size", "Size", UNIT_BYTES},
        {"resource", "Resource", UNIT_PLAIN},
        {"kind", "Kind", UNIT_TEXT},
        {"name", "Name", UNIT_TEXT},
        {"aliased", "Aliased", UNIT_FLAG},
        {0},
    };
    Table *table = report_add_table(
        scope->report, &(Table){.key = "layout", .title = "Layout", .columns = columns});

    array_each (ranked, &ranking->best) {
        const Block *block = ranked->item;
        int64_t reach = 0;
        for (size_t index = 0; index < block->tenant_count; index++) {
            const Tenant *tenant = &block->tenants[index];
            add_gap(table, block, reach, tenant->offset);
            table_add(table, id_cell(block->row->id), integer_cell(tenant->offset),
                      integer_cell(tenant->size), id_cell(tenant->resource->id),
                      name_cell(scope->model, tenant->resource->kind),
                      name_cell(scope->model, tenant->resource->name),
                      integer_cell(tenant->aliased));
            reach = larger(reach, tenant->offset + tenant->size);
        }
        add_gap(table, block, reach, known_bytes(block->row->size));
    }
}

static bool give_allocations(const Scope *scope) {
    const Question *question = scope->question;
    Point point;
    int64_t heap = 0;
    int64_t id = 0;
    if (!argument_count(question->arguments, "heap", &heap, question->error) ||
        !argument_count(question->arguments, "id", &id, question->error) ||
        !argument_point(scope, "at", "peak", &point)) {
        return false;
    }

    Inventory inventory = inventory_at(scope, point);
    Ranking ranking = {.limit = question->limit};
    array_each (block, &inventory.blocks) {
        if ((!heap || block->row->heap == heap) && (!id || block->row->id == id)) {
            ranking_offer(&ranking, block, block->row->size);
        }
    }
    if (id && !ranking.offered) {
        report_note(scope->report, "No allocation %" PRId64 " is alive at this point.", id);
    }

    add_inventory_point(&inventory);
    add_allocations(scope, &ranking);
    if (id || argument_text(question->arguments, "layout")) {
        add_layout(scope, &ranking);
    }
    array_free(&ranking.best);
    inventory_free(&inventory);
    return true;
}

static bool answer(const Question *question) {
    return answer_in_scope(question, give_allocations);
}

static const Option options[] = {
    AT_OPTION,
    {.name = "heap", .value = "ID", .help = "only those in this heap"},
    {.name = "id", .value = "ID", .help = "only this one, with its layout"},
    {.name = "layout", .help = "list the resources and gaps in each"},
    DEVICE_OPTION,
    {0},
};

const View allocations_view = {
    .name = "allocations",
    .summary = "the allocations at a point, with their gaps and fragmentation",
    .options = options,
    .answer = answer,
};
