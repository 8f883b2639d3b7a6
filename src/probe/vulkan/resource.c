#include "probe/vulkan/resource.h"

#include "base/clock.h"
#include "base/memory.h"
#include "probe/core/facts.h"
#include "probe/core/intern.h"
#include "probe/core/stack.h"
#include "probe/core/stream.h"
#include "probe/vulkan/hooks.h"

Id resource_publish(const Device *device, const char *kind, ResourceRow row) {
    row.id = row.id ? row.id : new_id();
    row.device = device->id;
    row.kind = intern_text(kind);
    row.size = row.size ? row.size : MISSING;
    row.stack = current_stack();
    row.start_ns = clock_now();
    row.end_ns = MISSING;
    publish(&row);
    return row.id;
}

void resource_add(Device *device, ObjectKind kind, uint64_t handle, ResourceRow row) {
    static const char *const kinds[OBJECT_KINDS] = {
        [OBJECT_BUFFER] = "buffer",
        [OBJECT_ACCELERATION_STRUCTURE] = "acceleration_structure",
        [OBJECT_COMMAND_POOL] = "command_pool",
        [OBJECT_DESCRIPTOR_POOL] = "descriptor_pool",
        [OBJECT_QUERY_POOL] = "query_pool",
    };

    // One whose end we could not see would look like a leak.
    row.id = new_id();
    if (handles_put(&device->ids[kind], handle, (uint64_t)row.id)) {
        resource_publish(device, kinds[kind], row);
    } else {
        count_loss(LOSS_LIFETIME, 1);
    }
}

void resource_remove(Device *device, ObjectKind kind, uint64_t handle) {
    publish_retirement((Id)handles_take(&device->ids[kind], handle));
}

static VKAPI_ATTR VkResult VKAPI_CALL create_descriptor_pool(VkDevice handle,
                                                             const VkDescriptorPoolCreateInfo *info,
                                                             const VkAllocationCallbacks *allocator,
                                                             VkDescriptorPool *pool) {
    Device *device = device_of(handle);
    VkResult result = device->next.CreateDescriptorPool(handle, info, allocator, pool);
    if (result != VK_SUCCESS) {
        return result;
    }

    uint64_t descriptors = 0;
    for (uint32_t index = 0; index < info->poolSizeCount; index++) {
        descriptors += info->pPoolSizes[index].descriptorCount;
    }
    StatePair pairs[] = {{"sets", intern_number(info->maxSets)},
                         {"descriptors", intern_number((int64_t)descriptors)}};
    resource_add(device, OBJECT_DESCRIPTOR_POOL, KEY(*pool),
                 (ResourceRow){.state = intern_pairs(pairs, COUNT_OF(pairs))});
    return result;
}

static VKAPI_ATTR void VKAPI_CALL destroy_descriptor_pool(VkDevice handle, VkDescriptorPool pool,
                                                          const VkAllocationCallbacks *allocator) {
    Device *device = device_of(handle);
    resource_remove(device, OBJECT_DESCRIPTOR_POOL, KEY(pool));
    device->next.DestroyDescriptorPool(handle, pool, allocator);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_query_pool(VkDevice handle,
                                                        const VkQueryPoolCreateInfo *info,
                                                        const VkAllocationCallbacks *allocator,
                                                        VkQueryPool *pool) {
    Device *device = device_of(handle);
    VkResult result = device->next.CreateQueryPool(handle, info, allocator, pool);
    if (info->queryType == VK_QUERY_TYPE_PIPELINE_STATISTICS) {
        device->program_counts_statistics = true;
    } else if (info->queryType == VK_QUERY_TYPE_OCCLUSION) {
        device->program_counts_samples = true;
    }
    if (result == VK_SUCCESS) {
        StatePair pairs[] = {
            {"type", enum_text(vk_query_type_names, info->queryType)},
            {"queries", intern_number(info->queryCount)},
        };
        resource_add(device, OBJECT_QUERY_POOL, KEY(*pool),
                     (ResourceRow){.state = intern_pairs(pairs, COUNT_OF(pairs))});
    }
    return result;
}

static VKAPI_ATTR void VKAPI_CALL destroy_query_pool(VkDevice handle, VkQueryPool pool,
                                                     const VkAllocationCallbacks *allocator) {
    Device *device = device_of(handle);
    resource_remove(device, OBJECT_QUERY_POOL, KEY(pool));
    device->next.DestroyQueryPool(handle, pool, allocator);
}

// It lives inside a buffer, whose binding already accounts for the memory.
static VKAPI_ATTR VkResult VKAPI_CALL
create_structure(VkDevice handle, const VkAccelerationStructureCreateInfoKHR *info,
                 const VkAllocationCallbacks *allocator, VkAccelerationStructureKHR *structure) {
    Device *device = device_of(handle);
    VkResult result =
        device->next.CreateAccelerationStructureKHR(handle, info, allocator, structure);
    if (result == VK_SUCCESS) {
        StatePair type = {"type", enum_text(vk_acceleration_structure_type_khr_names, info->type)};
        ResourceRow row = {
            .size = (int64_t)info->size,
            .parent = object_id(device, OBJECT_BUFFER, KEY(info->buffer)),
            .state = intern_pairs(&type, 1),
        };
        resource_add(device, OBJECT_ACCELERATION_STRUCTURE, KEY(*structure), row);
    }
    return result;
}

static VKAPI_ATTR void VKAPI_CALL destroy_structure(VkDevice handle,
                                                    VkAccelerationStructureKHR structure,
                                                    const VkAllocationCallbacks *allocator) {
    Device *device = device_of(handle);
    resource_remove(device, OBJECT_ACCELERATION_STRUCTURE, KEY(structure));
    device->next.DestroyAccelerationStructureKHR(handle, structure, allocator);
}

const Hook resource_hooks[] = {
    HOOK(CreateDescriptorPool, create_descriptor_pool),
    HOOK(DestroyDescriptorPool, destroy_descriptor_pool),
    HOOK(CreateQueryPool, create_query_pool),
    HOOK(DestroyQueryPool, destroy_query_pool),
    HOOK(CreateAccelerationStructureKHR, create_structure),
    HOOK(DestroyAccelerationStructureKHR, destroy_structure),
    {0},
};
