#include "probe/vulkan/memory.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/range.h"
#include "probe/core/backed.h"
#include "probe/core/intern.h"
#include "probe/core/stack.h"
#include "probe/core/stream.h"
#include "probe/vulkan/chain.h"
#include "probe/vulkan/hooks.h"
#include "probe/vulkan/resource.h"

Id publish_binding(Id resource, Id allocation, VkDeviceSize offset, VkDeviceSize size) {
    if (!resource || !allocation) {
        return 0;
    }

    BindingRow row = {
        .id = new_id(),
        .resource = resource,
        .allocation = allocation,
        .offset = (int64_t)offset,
        .size = (int64_t)size,
        .start_ns = clock_now(),
        .end_ns = MISSING,
    };
    publish(&row);
    return row.id;
}

Id publish_hidden_memory(const Device *device, Id resource, VkDeviceSize size) {
    uint32_t heap = 0;
    while (heap + 1 < device->memory.memoryHeapCount &&
           !(device->memory.memoryHeaps[heap].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)) {
        heap++;
    }

    AllocationRow row = {
        .id = new_id(),
        .heap = device->heaps[heap],
        .size = (int64_t)size,
        .start_ns = clock_now(),
        .end_ns = MISSING,
        .implicit = true,
    };
    publish(&row);
    publish_binding(resource, row.id, 0, size);
    return row.id;
}

static Id find_buffer_or_memory(Device *device, uint64_t handle) {
    Id buffer = object_id(device, OBJECT_BUFFER, handle);
    return buffer ? buffer : object_id(device, OBJECT_MEMORY, handle);
}

Id vulkan_memory_object(uint64_t handle) {
    return search_devices(find_buffer_or_memory, handle);
}

void budgets_poll(Device *device) {
    Budgets *known = &device->budgets;
    if (!device->abilities.memory_budget || clock_now() < known->due_ns) {
        return;
    }
    known->due_ns = clock_now() + stream_polling_period();

    VkPhysicalDeviceMemoryBudgetPropertiesEXT budgets = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT,
    };
    VkPhysicalDeviceMemoryProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2,
        .pNext = &budgets,
    };
    device->instance->next.GetPhysicalDeviceMemoryProperties2(device->physical, &properties);

    for (uint32_t heap = 0; heap < device->memory.memoryHeapCount; heap++) {
        BudgetRow row = {
            .heap = device->heaps[heap],
            .budget = (int64_t)budgets.heapBudget[heap],
            .usage = larger((int64_t)budgets.heapUsage[heap] - known->own_bytes[heap], 0),
        };
        if (row.budget != known->last[heap].budget || row.usage != known->last[heap].usage) {
            row.time_ns = clock_now();
            known->last[heap] = row;
            publish(&row);
        }
    }
}

static uint64_t describe_type(const Device *device, uint32_t type) {
    VkMemoryPropertyFlags flags = device->memory.memoryTypes[type].propertyFlags;
    uint64_t hash = hash_add_number(flags, (uint64_t)VK_OBJECT_TYPE_DEVICE_MEMORY << 32 | type);
    if (!is_interned(hash)) {
        StatePair pairs[] = {
            {"memory type", intern_number(type)},
            {"flags", flags_text(vk_memory_property_flag_bits_names, flags)},
        };
        intern_state(hash, pairs, COUNT_OF(pairs));
    }
    return hash;
}

static bool is_dedicated(const VkMemoryAllocateInfo *info) {
    const VkMemoryDedicatedAllocateInfo *dedicated =
        chain_find(info, VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO);
    return dedicated && (dedicated->buffer || dedicated->image);
}

static bool is_imported(const VkMemoryAllocateInfo *info) {
    const VkImportMemoryFdInfoKHR *file =
        chain_find(info, VK_STRUCTURE_TYPE_IMPORT_MEMORY_FD_INFO_KHR);
    const VkImportMemoryHostPointerInfoEXT *host =
        chain_find(info, VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT);
    return (file && file->handleType) || (host && host->handleType);
}

static VKAPI_ATTR VkResult VKAPI_CALL allocate_memory(VkDevice handle,
                                                      const VkMemoryAllocateInfo *info,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkDeviceMemory *memory) {
    Device *device = device_of(handle);
    VkResult result = device->next.AllocateMemory(handle, info, allocator, memory);
    uint32_t type = info->memoryTypeIndex % VK_MAX_MEMORY_TYPES;
    Id heap = device->heaps[device->memory.memoryTypes[type].heapIndex % VK_MAX_MEMORY_HEAPS];
    if (result != VK_SUCCESS) {
        publish_memory_action(heap, "failed", (int64_t)info->allocationSize, current_stack());
        return result;
    }

    Id id = new_id();
    if (!handles_put(&device->ids[OBJECT_MEMORY], KEY(*memory), (uint64_t)id)) {
        count_loss(LOSS_LIFETIME, 1);
        return result;
    }
    publish(&(AllocationRow){
        .id = id,
        .heap = heap,
        .size = (int64_t)info->allocationSize,
        .stack = current_stack(),
        .start_ns = clock_now(),
        .end_ns = MISSING,
        .implicit = is_dedicated(info),
        .imported = is_imported(info),
        .state = describe_type(device, type),
    });
    return result;
}

static VKAPI_ATTR void VKAPI_CALL free_memory(VkDevice handle, VkDeviceMemory memory,
                                              const VkAllocationCallbacks *allocator) {
    Device *device = device_of(handle);
    resource_remove(device, OBJECT_MEMORY, KEY(memory));
    device->next.FreeMemory(handle, memory, allocator);
}

static VkResult note_mapping(Device *device, VkResult result, VkDeviceMemory memory,
                             const char *action, VkDeviceSize size) {
    if (result == VK_SUCCESS) {
        publish_memory_action(object_id(device, OBJECT_MEMORY, KEY(memory)), action,
                              size == VK_WHOLE_SIZE ? 0 : (int64_t)size, 0);
    }
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL map(VkDevice handle, VkDeviceMemory memory,
                                          VkDeviceSize offset, VkDeviceSize size,
                                          VkMemoryMapFlags flags, void **mapped) {
    Device *device = device_of(handle);
    VkResult result = device->next.MapMemory(handle, memory, offset, size, flags, mapped);
    return note_mapping(device, result, memory, "map", size);
}

static VKAPI_ATTR void VKAPI_CALL unmap(VkDevice handle, VkDeviceMemory memory) {
    Device *device = device_of(handle);
    device->next.UnmapMemory(handle, memory);
    note_mapping(device, VK_SUCCESS, memory, "unmap", 0);
}

#ifdef VK_VERSION_1_4
static VKAPI_ATTR VkResult VKAPI_CALL map2(VkDevice handle, const VkMemoryMapInfo *info,
                                           void **mapped) {
    Device *device = device_of(handle);
    VkResult result = device->next.MapMemory2(handle, info, mapped);
    return note_mapping(device, result, info->memory, "map", info->size);
}

static VKAPI_ATTR VkResult VKAPI_CALL unmap2(VkDevice handle, const VkMemoryUnmapInfo *info) {
    Device *device = device_of(handle);
    return note_mapping(device, device->next.UnmapMemory2(handle, info), info->memory, "unmap", 0);
}
#endif

const Hook memory_hooks[] = {
    HOOK(AllocateMemory, allocate_memory),
    HOOK(FreeMemory, free_memory),
    HOOK(MapMemory, map),
    HOOK(UnmapMemory, unmap),
#ifdef VK_VERSION_1_4
    HOOK(MapMemory2, map2),
    HOOK(UnmapMemory2, unmap2),
#endif
    {0},
};
