#include "base/hash.h"
#include "base/memory.h"
#include "probe/core/intern.h"
#include "probe/vulkan/hooks.h"
#include "probe/vulkan/memory.h"
#include "probe/vulkan/resource.h"
#include "probe/vulkan/sparse.h"
#include "probe/vulkan/usage.h"

static uint64_t describe(const VkBufferCreateInfo *info) {
    uint64_t usage = buffer_usage(info);
    uint64_t hash = hash_add_number(usage, (uint64_t)VK_OBJECT_TYPE_BUFFER << 32 | info->flags);
    if (!is_interned(hash)) {
        StatePair pairs[] = {
            {"usage", flags_text(vk_buffer_usage_flag_bits_names, usage)},
            {"flags", info->flags ? flags_text(vk_buffer_create_flag_bits_names, info->flags) : 0},
        };
        intern_state(hash, pairs, COUNT_OF(pairs));
    }
    return hash;
}

static VKAPI_ATTR VkResult VKAPI_CALL create(VkDevice handle, const VkBufferCreateInfo *info,
                                             const VkAllocationCallbacks *allocator,
                                             VkBuffer *buffer) {
    Device *device = device_of(handle);
    Arena arena = {0};
    VkBufferCreateInfo patched = *info;
    patch_buffer(&arena, device, &patched);
    VkResult result = device->next.CreateBuffer(handle, &patched, allocator, buffer);
    arena_free(&arena);

    if (result == VK_SUCCESS) {
        ResourceRow row = {.size = (int64_t)info->size, .state = describe(info)};
        resource_add(device, OBJECT_BUFFER, KEY(*buffer), row);
    }
    return result;
}

static VKAPI_ATTR void VKAPI_CALL destroy(VkDevice handle, VkBuffer buffer,
                                          const VkAllocationCallbacks *allocator) {
    Device *device = device_of(handle);
    sparse_forget(device, object_id(device, OBJECT_BUFFER, KEY(buffer)));
    resource_remove(device, OBJECT_BUFFER, KEY(buffer));
    device->next.DestroyBuffer(handle, buffer, allocator);
}

static void note_binding(Device *device, VkBuffer buffer, VkDeviceMemory memory,
                         VkDeviceSize offset) {
    VkMemoryRequirements needs;
    device->next.GetBufferMemoryRequirements(device->handle, buffer, &needs);
    publish_binding(object_id(device, OBJECT_BUFFER, KEY(buffer)),
                    object_id(device, OBJECT_MEMORY, KEY(memory)), offset, needs.size);
}

static VKAPI_ATTR VkResult VKAPI_CALL bind(VkDevice handle, VkBuffer buffer, VkDeviceMemory memory,
                                           VkDeviceSize offset) {
    Device *device = device_of(handle);
    VkResult result = device->next.BindBufferMemory(handle, buffer, memory, offset);
    if (result == VK_SUCCESS) {
        note_binding(device, buffer, memory, offset);
    }
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL bind2(VkDevice handle, uint32_t count,
                                            const VkBindBufferMemoryInfo *infos) {
    Device *device = device_of(handle);
    VkResult result = device->next.BindBufferMemory2(handle, count, infos);
    for (uint32_t index = 0; result == VK_SUCCESS && index < count; index++) {
        note_binding(device, infos[index].buffer, infos[index].memory, infos[index].memoryOffset);
    }
    return result;
}

const Hook buffer_hooks[] = {
    HOOK(CreateBuffer, create),
    HOOK(DestroyBuffer, destroy),
    HOOK(BindBufferMemory, bind),
    HOOK(BindBufferMemory2, bind2),
    {0},
};
