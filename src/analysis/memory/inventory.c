#include "analysis/memory/inventory.h"

#include "analysis/memory/lives.h"

enum {
    SMALLEST_PINNED_BLOCK = 1 << 20,
    PINNING_SHARE = 8, // a resource is small at this fraction of its block, or less
};

static void find_resources(Inventory *inventory) {
    Model *model = inventory->scope->model;
    each_row (ResourceRow, resource, model) {
        standing_of(inventory, resource)->alive =
            is_alive_at(resource->start_ns, end_of_resource(model, resource),
                        inventory->point.time_ns) &&
            scope_has_resource(inventory->scope, resource);
    }
}

// Returns each allocation's place in `blocks`, from 1.
static size_t *find_blocks(Inventory *inventory) {
    Rows rows = model_rows(inventory->scope->model, TABLE_ALLOCATION);
    size_t *places = allocate(rows.count, sizeof *places);
    for (size_t index = 0; index < rows.count; index++) {
        const AllocationRow *row = (const AllocationRow *)rows.items + index;
        if (ALIVE_AT(row, inventory->point.time_ns) && scope_has(inventory->scope, row->heap)) {
            array_add(&inventory->blocks, (Block){.row = row});
            places[index] = inventory->blocks.count;
        }
    }
    return places;
}

typedef struct {
    const BindingRow *binding;
    const ResourceRow *resource;
    Block *block;
} Placement;

typedef Array(Placement) Placements;

static Placements find_placements(Inventory *inventory, const size_t *places) {
    Model *model = inventory->scope->model;
    const AllocationRow *first = model_rows(model, TABLE_ALLOCATION).items;
    int64_t now = inventory->point.time_ns;
    Placements placements = {0};

    each_row (BindingRow, binding, model) {
        const ResourceRow *resource =
            binding->start_ns <= now ? model_find(model, ResourceRow, binding->resource) : NULL;
        Standing *standing = resource ? standing_of(inventory, resource) : NULL;
        const AllocationRow *memory = standing && standing->alive
                                          ? model_find(model, AllocationRow, binding->allocation)
                                          : NULL;
        if (!memory) {
            continue;
        }

        if (!ALIVE_AT(binding, now)) {
            standing->outlived_memory |= binding->end_ns == memory->end_ns;
        } else if (places[memory - first]) {
            standing->binding = binding;
            if (!is_container(model, resource)) {
                Block *block = &inventory->blocks.items[places[memory - first] - 1];
                array_add(&placements, (Placement){binding, resource, block});
            }
        }
    }
    return placements;
}

static void house_tenants(Inventory *inventory, const Placements *placements) {
    array_each (placement, placements) {
        placement->block->tenant_count++;
    }

    Tenant *next = inventory->tenants = allocate(placements->count, sizeof *next);
    array_each (block, &inventory->blocks) {
        block->tenants = next;
        next += block->tenant_count;
        block->tenant_count = 0;
    }

    array_each (placement, placements) {
        Block *block = placement->block;
        int64_t room = known_bytes(block->row->size);
        int64_t offset = smaller(known_bytes(placement->binding->offset), room);
        block->tenants[block->tenant_count++] = (Tenant){
            .resource = placement->resource,
            .offset = offset,
            .size = smaller(known_bytes(placement->binding->size), room - offset),
        };
    }
}

// The outer one of two that start together comes first.
static int compare_tenants(const void *left_item, const void *right_item) {
    const Tenant *left = left_item;
    const Tenant *right = right_item;
    int order = ORDER(left->offset, right->offset);
    order = order ? order : ORDER(right->size, left->size);
    return order ? order : ORDER(left->resource, right->resource);
}

static void put_in_order(Block *block) {
    for (size_t index = 1; index < block->tenant_count; index++) {
        if (compare_tenants(&block->tenants[index - 1], &block->tenants[index]) > 0) {
            qsort(block->tenants, block->tenant_count, sizeof *block->tenants, compare_tenants);
            return;
        }
    }
}

static void count_gap(Block *block, int64_t size) {
    block->gap_count += size > 0;
    block->largest_gap = larger(block->largest_gap, size);
}

// A part of another resource lies over that by design.
static bool can_alias(const Tenant *tenant) {
    return tenant->size > 0 && !tenant->resource->parent;
}

static void find_aliases(Block *block) {
    Tenant *furthest = NULL;
    int64_t counted = 0;
    for (Tenant *tenant = block->tenants; tenant < block->tenants + block->tenant_count; tenant++) {
        if (!can_alias(tenant)) {
            continue;
        }

        int64_t reach = furthest ? furthest->offset + furthest->size : 0;
        int64_t end = tenant->offset + tenant->size;
        if (furthest && tenant->offset < reach) {
            tenant->aliased = furthest->aliased = true;
            block->aliased_bytes +=
                larger(smaller(end, reach) - larger(tenant->offset, counted), 0);
            counted = larger(counted, smaller(end, reach));
        }
        furthest = end > reach ? tenant : furthest;
    }
}

static void survey(Inventory *inventory, Block *block) {
    put_in_order(block);
    find_aliases(block);

    int64_t reach = 0;
    for (Tenant *tenant = block->tenants; tenant < block->tenants + block->tenant_count; tenant++) {
        int64_t end = larger(tenant->offset + tenant->size, reach);
        count_gap(block, tenant->offset - reach);
        tenant->own_bytes = end - larger(tenant->offset, reach);
        block->bound_bytes += tenant->own_bytes;
        standing_of(inventory, tenant->resource)->aliased |= tenant->aliased;
        reach = end;
    }
    count_gap(block, known_bytes(block->row->size) - reach);
}

Inventory inventory_at(const Scope *scope, Point point) {
    Rows resources = model_rows(scope->model, TABLE_RESOURCE);
    Inventory inventory = {
        .scope = scope,
        .point = point,
        .resources = resources.items,
        .resource_count = resources.count,
        .standings = allocate(resources.count, sizeof(Standing)),
    };
    each_row (HeapRow, heap, scope->model) {
        map_put(&inventory.devices_with_heaps, (uint64_t)heap->device, true);
    }

    find_resources(&inventory);
    size_t *places = find_blocks(&inventory);
    Placements placements = find_placements(&inventory, places);
    free(places);
    house_tenants(&inventory, &placements);
    array_free(&placements);

    array_each (block, &inventory.blocks) {
        survey(&inventory, block);
    }
    return inventory;
}

void inventory_free(Inventory *inventory) {
    free(inventory->standings);
    free(inventory->tenants);
    array_free(&inventory->blocks);
    map_free(&inventory->devices_with_heaps);
}

// A driver finds the memory for other kinds by itself, and for all kinds where it shows no heaps.
static bool needs_binding(const Inventory *inventory, const ResourceRow *resource) {
    const char *kind = model_text(inventory->scope->model, resource->kind);
    return kind && (strcmp(kind, "buffer") == 0 || strcmp(kind, "image") == 0) &&
           !resource->parent && resource->implicit != true && resource->estimated != true &&
           map_get(&inventory->devices_with_heaps, (uint64_t)resource->device);
}

const char *resource_status(const Inventory *inventory, const ResourceRow *resource) {
    const Standing *standing = standing_of(inventory, resource);
    if (standing->binding) {
        return standing->aliased ? "aliased" : NULL;
    }
    if (standing->outlived_memory) {
        return "orphaned";
    }
    return needs_binding(inventory, resource) ? "unbound" : NULL;
}

bool is_pinned(const Block *block) {
    return block->tenant_count == 1 && block->row->size >= SMALLEST_PINNED_BLOCK &&
           block->bound_bytes <= block->row->size / PINNING_SHARE;
}

void add_inventory_point(const Inventory *inventory) {
    static const Column columns[] = {
        {"point", "Point", UNIT_TEXT},
        {"time_ns", "Time", UNIT_TIME},
        {"frame", "Frame", UNIT_COUNT},
        {"allocations", "Allocations", UNIT_COUNT},
        {"allocated_bytes", "Allocated", UNIT_BYTES},
        {"resources", "Resources", UNIT_COUNT},
        {0},
    };
    int64_t allocated = 0;
    array_each (block, &inventory->blocks) {
        add_bytes(&allocated, block->row->size);
    }
    int64_t resources = 0;
    for (size_t index = 0; index < inventory->resource_count; index++) {
        resources += inventory->standings[index].alive;
    }

    Point point = inventory->point;
    Table *table =
        report_add_table(inventory->scope->report,
                         &(Table){.key = "point", .columns = columns, .shape = SHAPE_RECORD});
    table_add(table, text_cell(point.text), integer_cell(point.time_ns),
              integer_cell(scope_frame_at(inventory->scope, point.time_ns)),
              integer_cell((int64_t)inventory->blocks.count), integer_cell(allocated),
              integer_cell(resources));
}
