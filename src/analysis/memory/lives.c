#include "analysis/memory/lives.h"

bool is_container(Model *model, const ResourceRow *resource) {
    const char *kind = model_text(model, resource->kind);
    return kind && strcmp(kind, "heap") == 0;
}

bool is_wrapper(Model *model, const ResourceRow *resource) {
    return resource->implicit == true && is_container(model, resource);
}

int64_t end_of_resource(Model *model, const ResourceRow *resource) {
    if (!resource->parent || resource->kind != model_find_text(model, "range")) {
        return resource->end_ns;
    }

    const ResourceRow *buffer = model_find(model, ResourceRow, resource->parent);
    const AllocationRow *pool = model_find(model, AllocationRow, resource->parent);
    int64_t limit = buffer ? buffer->end_ns : pool ? pool->end_ns : MISSING;
    return resource->end_ns != MISSING && (limit == MISSING || resource->end_ns < limit)
               ? resource->end_ns
               : limit;
}

Life resource_life(Model *model, const ResourceRow *resource) {
    const char *kind = model_text(model, resource->kind);
    return (Life){
        .id = resource->id,
        .device = device_of_resource(model, resource),
        .stack = resource->stack,
        .kind = kind ? kind : "resource",
        .name = model_text(model, resource->name),
        .size = resource->size,
        .start_ns = resource->start_ns,
        .end_ns = end_of_resource(model, resource),
        .implicit = resource->implicit == true,
    };
}

Life allocation_life(Model *model, const AllocationRow *allocation) {
    return (Life){
        .id = allocation->id,
        .device = device_of_allocation(model, allocation),
        .stack = allocation->stack,
        .kind = "allocation",
        .name = model_text(model, allocation->name),
        .size = allocation->size,
        .start_ns = allocation->start_ns,
        .end_ns = allocation->end_ns,
        .implicit = allocation->implicit == true,
    };
}

Lives lives_of(const Scope *scope) {
    Lives lives = {
        .scope = scope,
        .resources = model_rows(scope->model, TABLE_RESOURCE),
        .allocations = model_rows(scope->model, TABLE_ALLOCATION),
    };
    lives.count = lives.resources.count + lives.allocations.count;
    lives.emptied_ns = allocate(lives.allocations.count, sizeof *lives.emptied_ns);

    const AllocationRow *first = lives.allocations.items;
    for (size_t place = 0; place < lives.allocations.count; place++) {
        lives.emptied_ns[place] = larger(first[place].start_ns, 0);
    }
    each_row (BindingRow, binding, scope->model) {
        const AllocationRow *row = model_find(scope->model, AllocationRow, binding->allocation);
        int64_t *emptied = row ? &lives.emptied_ns[row - first] : NULL;
        if (emptied && *emptied != MISSING) {
            *emptied = binding->end_ns == row->end_ns ? MISSING : larger(*emptied, binding->end_ns);
        }
    }
    return lives;
}

void lives_free(Lives *lives) {
    free(lives->emptied_ns);
}

bool lives_get(const Lives *lives, size_t place, Life *life) {
    Model *model = lives->scope->model;
    if (place < lives->resources.count) {
        const ResourceRow *resource = (const ResourceRow *)lives->resources.items + place;
        *life = resource_life(model, resource);
        return !is_wrapper(model, resource) && scope_has(lives->scope, life->device);
    }

    place -= lives->resources.count;
    if (lives->emptied_ns[place] == MISSING) {
        return false;
    }
    *life = allocation_life(model, (const AllocationRow *)lives->allocations.items + place);
    life->start_ns = lives->emptied_ns[place];
    return scope_has(lives->scope, life->device);
}
