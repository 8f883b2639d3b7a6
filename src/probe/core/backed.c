#include "probe/core/backed.h"

#include "base/clock.h"
#include "probe/core/facts.h"
#include "probe/core/stack.h"
#include "probe/core/stream.h"

static Backed allocate_and_bind(const BackedInfo *info, const ResourceRow *resource) {
    AllocationRow allocation = {
        .id = new_id(),
        .heap = info->heap,
        .size = info->size,
        .stack = resource->stack,
        .start_ns = resource->start_ns,
        .end_ns = MISSING,
        .implicit = true,
        .imported = info->imported,
        .state = info->state,
    };
    publish(&allocation);

    BindingRow binding = {
        .id = new_id(),
        .resource = resource->id,
        .allocation = allocation.id,
        .size = info->size,
        .start_ns = resource->start_ns,
        .end_ns = MISSING,
    };
    publish(&binding);
    return (Backed){resource->id, allocation.id, binding.id};
}

Backed backed_create(const BackedInfo *info) {
    ResourceRow resource = {
        .id = info->id ? info->id : new_id(),
        .device = info->device,
        .kind = intern_text(info->kind),
        .name = info->name,
        .size = info->size,
        .stack = current_stack(),
        .start_ns = clock_now(),
        .end_ns = MISSING,
        .estimated = info->estimated,
        .parent = info->parent,
        .offset = info->offset,
        .state = info->state,
    };
    publish(&resource);

    bool has_memory = !info->parent && info->size != MISSING;
    return has_memory ? allocate_and_bind(info, &resource) : (Backed){.resource = resource.id};
}

void backed_destroy(Backed backed) {
    publish_retirement(backed.resource);
    publish_retirement(backed.allocation);
}

void publish_memory_action(Id object, const char *action, int64_t size, Id stack) {
    publish(&(MemoryEventRow){
        .object = object,
        .time_ns = clock_now(),
        .action = intern_text(action),
        .size = size,
        .stack = stack,
    });
}
