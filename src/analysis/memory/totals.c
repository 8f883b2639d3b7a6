#include "analysis/memory/totals.h"

#include "analysis/memory/lives.h"

// `places` holds each entry's place, from 1.
static KindTotal *kind_total(Totals *totals, Map *places, Text kind) {
    uint64_t key = (uint64_t)kind * 2 + 1;
    size_t place = (size_t)map_get(places, key);
    if (!place) {
        array_add(&totals->kinds,
                  (KindTotal){.kind = kind, .bytes = MISSING, .bound_bytes = MISSING});
        place = totals->kinds.count;
        map_put(places, key, place);
    }
    return &totals->kinds.items[place - 1];
}

static HeapTotal *heap_total(Totals *totals, const Map *places, const AllocationRow *allocation) {
    size_t place = allocation ? (size_t)map_get(places, (uint64_t)allocation->heap) : 0;
    return place ? &totals->heaps.items[place - 1] : NULL;
}

static void sum_kinds(Totals *totals, const Inventory *inventory) {
    Map places = {0};
    each_row (ResourceRow, resource, inventory->scope->model) {
        KindTotal *total = kind_total(totals, &places, resource->kind);
        if (standing_of(inventory, resource)->alive) {
            total->count++;
            add_bytes(&total->bytes,
                      is_wrapper(inventory->scope->model, resource) ? MISSING : resource->size);
        }
    }

    array_each (block, &inventory->blocks) {
        for (size_t index = 0; index < block->tenant_count; index++) {
            const Tenant *tenant = &block->tenants[index];
            add_bytes(&kind_total(totals, &places, tenant->resource->kind)->bound_bytes,
                      tenant->own_bytes);
        }
    }
    map_free(&places);
}

// A resource with several bindings counts once, in the heap of one of them.
static int64_t count_resources(const Inventory *inventory, const Block *block, bool *counted) {
    int64_t count = 0;
    for (size_t index = 0; index < block->tenant_count; index++) {
        bool *seen = &counted[block->tenants[index].resource - inventory->resources];
        count += !*seen;
        *seen = true;
    }
    return count;
}

static void sum_heaps(Totals *totals, const Inventory *inventory) {
    Map places = {0};
    each_row (HeapRow, heap, inventory->scope->model) {
        if (scope_has(inventory->scope, heap->device)) {
            array_add(&totals->heaps, (HeapTotal){.heap = heap});
            map_put(&places, (uint64_t)heap->id, totals->heaps.count);
        }
    }

    bool *counted = allocate(inventory->resource_count, sizeof *counted);
    array_each (block, &inventory->blocks) {
        HeapTotal *total = heap_total(totals, &places, block->row);
        if (total) {
            total->allocations++;
            total->resources += count_resources(inventory, block, counted);
            add_bytes(&total->allocated_bytes, block->row->size);
            add_bytes(&total->bound_bytes, block->bound_bytes);
        }
    }
    free(counted);
    map_free(&places);
}

Totals totals_of(const Inventory *inventory) {
    Totals totals = {0};
    sum_heaps(&totals, inventory);
    sum_kinds(&totals, inventory);
    return totals;
}

void totals_free(Totals *totals) {
    array_free(&totals->heaps);
    array_free(&totals->kinds);
}

BudgetRow budget_at(Model *model, Id heap, int64_t time_ns) {
    BudgetRow latest = {.time_ns = MISSING, .budget = MISSING, .usage = MISSING};
    each_row (BudgetRow, row, model) {
        if (row->heap == heap && row->time_ns <= time_ns && row->time_ns >= latest.time_ns) {
            latest = *row;
        }
    }
    return latest;
}
