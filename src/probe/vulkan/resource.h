// Buffers, pools and the other resources that need no more than an id. Safe from any thread.
#pragma once

#include "probe/vulkan/device.h"

// Publishes a resource that has just been made, with what the row leaves at zero filled in.
// Returns its id.
Id resource_publish(const Device *device, const char *kind, ResourceRow row);

// The same for a resource of which we keep only its id, under its handle.
void resource_add(Device *device, ObjectKind kind, uint64_t handle, ResourceRow row);

// Due before the driver destroys it.
void resource_remove(Device *device, ObjectKind kind, uint64_t handle);

// 0 for a handle that we do not know.
static inline Id object_id(Device *device, ObjectKind kind, uint64_t handle) {
    return (Id)handles_get(&device->ids[kind], handle);
}
