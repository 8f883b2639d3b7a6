// All that is alive at one moment, and where it lies.
#pragma once

#include "analysis/memory/point.h"

// A stretch of an allocation that one resource is bound to.
typedef struct {
    const ResourceRow *resource;
    int64_t offset;
    int64_t size;
    int64_t own_bytes; // those that no tenant before it covers
    bool aliased;
} Tenant;

// An allocation and its layout. Bytes that several resources share count once.
typedef struct {
    const AllocationRow *row;
    Tenant *tenants; // by offset
    size_t tenant_count;
    int64_t bound_bytes;
    int64_t aliased_bytes;
    int64_t gap_count;
    int64_t largest_gap;
} Block;

// One for each row of the resource table.
typedef struct {
    const BindingRow *binding; // one of its bindings, or NULL
    bool alive;
    bool aliased;
    bool outlived_memory;
} Standing;

typedef struct {
    const Scope *scope;
    Point point;
    const ResourceRow *resources;
    size_t resource_count;
    Standing *standings;
    Array(Block) blocks;
    Tenant *tenants;
    Map devices_with_heaps;
} Inventory;

Inventory inventory_at(const Scope *scope, Point point);
void inventory_free(Inventory *inventory);

static inline Standing *standing_of(const Inventory *inventory, const ResourceRow *resource) {
    return &inventory->standings[resource - inventory->resources];
}

// "orphaned" if its memory was freed under it, "unbound", "aliased", or else NULL.
const char *resource_status(const Inventory *inventory, const ResourceRow *resource);

static inline int64_t unbound_bytes(const Block *block) {
    return known_bytes(block->row->size) - block->bound_bytes;
}

// Whether a large block is kept by just one small resource.
bool is_pinned(const Block *block);

// The `point` record: when this is, and how much is alive.
void add_inventory_point(const Inventory *inventory);
