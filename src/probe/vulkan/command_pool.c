#include "probe/vulkan/command_pool.h"

#include "probe/core/frames.h"
#include "probe/core/intern.h"
#include "probe/vulkan/hooks.h"
#include "probe/vulkan/resource.h"

enum {
    FRAMES_TO_SHOW_A_HABIT = 2
};

bool command_pool_is_disposable(const CommandPool *pool) {
    return pool->disposable_frames >= FRAMES_TO_SHOW_A_HABIT;
}

static void learn_from_disposal(CommandPool *pool, const Recording *recording) {
    if (recording && recording->uses > 1) {
        pool->disposable_frames = 0;
    } else if (recording && recording->uses == 1 && pool->last_disposal != frame_number()) {
        pool->last_disposal = frame_number();
        pool->disposable_frames++;
    }
}

static bool add_buffer(Device *device, CommandPool *pool, VkCommandBuffer handle, bool secondary) {
    CommandBuffer *buffer = aligned_alloc(alignof(CommandBuffer), sizeof *buffer);
    if (!buffer) {
        return false;
    }
    *buffer = (CommandBuffer){
        .counter = &buffer->own_counter,
        .next = &device->next,
        .handle = handle,
        .device = device,
        .pool = pool,
        .older = pool->newest,
        .is_secondary = secondary,
    };
    if (!handles_put_object(&command_buffers, KEY(handle), buffer)) {
        free(buffer);
        return false;
    }

    if (pool->newest) {
        pool->newest->newer = buffer;
    }
    pool->newest = buffer;
    return true;
}

static void free_buffer(CommandBuffer *buffer) {
    handles_take(&command_buffers, KEY(buffer->handle));
    command_buffer_return_counter(buffer);
    recording_release(buffer->recording);
    free(buffer->spare_state);
    free(buffer->spare_targets);
    free(buffer);
}

static void remove_buffer(CommandBuffer *buffer) {
    if (buffer->older) {
        buffer->older->newer = buffer->newer;
    }
    *(buffer->newer ? &buffer->newer->older : &buffer->pool->newest) = buffer->older;

    learn_from_disposal(buffer->pool, buffer->recording);
    free_buffer(buffer);
}

void command_pool_free(void *pool) {
    CommandBuffer *buffer = pool ? ((CommandPool *)pool)->newest : NULL;
    while (buffer) {
        CommandBuffer *older = buffer->older;
        free_buffer(buffer);
        buffer = older;
    }
    free(pool);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_pool(VkDevice handle,
                                                  const VkCommandPoolCreateInfo *info,
                                                  const VkAllocationCallbacks *allocator,
                                                  VkCommandPool *created) {
    Device *device = device_of(handle);
    VkResult result = device->next.CreateCommandPool(handle, info, allocator, created);
    if (result != VK_SUCCESS) {
        return result;
    }

    CommandPool *pool = calloc(1, sizeof *pool);
    if (!pool || !handles_put_object(&device->command_pools, KEY(*created), pool)) {
        free(pool);
        device->next.DestroyCommandPool(handle, *created, allocator);
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }

    StatePair family = {"queue family", intern_number(info->queueFamilyIndex)};
    resource_add(device, OBJECT_COMMAND_POOL, KEY(*created),
                 (ResourceRow){.state = intern_pairs(&family, 1)});

    // Protected command buffers take no queries.
    bool is_protected = info->flags & VK_COMMAND_POOL_CREATE_PROTECTED_BIT;
    pool->family = info->queueFamilyIndex;
    pool->timing =
        is_protected ? TIMING_NONE : device_family(device, info->queueFamilyIndex)->timing;
    pool->has_graphics = pool->timing == TIMING_BY_COPY &&
                         (device_family(device, info->queueFamilyIndex)->properties.queueFlags &
                          VK_QUEUE_GRAPHICS_BIT);
    return VK_SUCCESS;
}

static VKAPI_ATTR void VKAPI_CALL destroy_pool(VkDevice handle, VkCommandPool pool,
                                               const VkAllocationCallbacks *allocator) {
    Device *device = device_of(handle);
    resource_remove(device, OBJECT_COMMAND_POOL, KEY(pool));
    command_pool_free(handles_take_object(&device->command_pools, KEY(pool)));
    device->next.DestroyCommandPool(handle, pool, allocator);
}

static VKAPI_ATTR void VKAPI_CALL free_buffers(VkDevice handle, VkCommandPool pool, uint32_t count,
                                               const VkCommandBuffer *buffers) {
    for (uint32_t index = 0; index < count; index++) {
        CommandBuffer *buffer = command_buffer_of(buffers[index]);
        if (buffer) {
            remove_buffer(buffer);
        }
    }
    device_of(handle)->next.FreeCommandBuffers(handle, pool, count, buffers);
}

// A buffer that we cannot track is not handed out, so every vkCmd hook can rely on finding its own.
static VKAPI_ATTR VkResult VKAPI_CALL allocate_buffers(VkDevice handle,
                                                       const VkCommandBufferAllocateInfo *info,
                                                       VkCommandBuffer *buffers) {
    Device *device = device_of(handle);
    CommandPool *pool = handles_get_object(&device->command_pools, KEY(info->commandPool));
    bool secondary = info->level == VK_COMMAND_BUFFER_LEVEL_SECONDARY;
    VkResult result = device->next.AllocateCommandBuffers(handle, info, buffers);

    for (uint32_t index = 0; result == VK_SUCCESS && index < info->commandBufferCount; index++) {
        if (!add_buffer(device, pool, buffers[index], secondary)) {
            free_buffers(handle, info->commandPool, info->commandBufferCount, buffers);
            memset(buffers, 0, info->commandBufferCount * sizeof *buffers);
            result = VK_ERROR_OUT_OF_HOST_MEMORY;
        }
    }
    return result;
}

const Hook command_pool_hooks[] = {
    HOOK(CreateCommandPool, create_pool),
    HOOK(DestroyCommandPool, destroy_pool),
    HOOK(AllocateCommandBuffers, allocate_buffers),
    HOOK(FreeCommandBuffers, free_buffers),
    {0},
};
