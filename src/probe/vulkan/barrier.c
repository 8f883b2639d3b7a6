#include "probe/vulkan/barrier.h"

#include "base/hash.h"
#include "base/parse.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/vulkan/action.h"
#include "probe/vulkan/hooks.h"
#include "probe/vulkan/image.h"
#include "probe/vulkan/resource.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    char text[48];
} Extent;

static Extent extent_of(uint64_t first, uint64_t count, uint64_t rest) {
    Extent extent;
    snprintf(extent.text, sizeof extent.text,
             count == rest ? "%" PRIu64 "-end" : "%" PRIu64 "-%" PRIu64, first, first + count - 1);
    return extent;
}

static Text part_of(const Barrier *barrier) {
    const VkImageSubresourceRange *range = &barrier->range;
    char transfer[64] = "";
    if (barrier->source_family != barrier->target_family) {
        snprintf(transfer, sizeof transfer, ", from queue family %d to %d",
                 (int)barrier->source_family, (int)barrier->target_family);
    }

    if (barrier->scope == SCOPE_BUFFER) {
        return intern_format(
            "bytes %s%s", extent_of(barrier->offset, barrier->size, VK_WHOLE_SIZE).text, transfer);
    }
    if (barrier->scope == SCOPE_IMAGE) {
        return intern_format(
            "%smips %s, layers %s%s",
            range->aspectMask == VK_IMAGE_ASPECT_STENCIL_BIT ? "stencil, " : "",
            extent_of(range->baseMipLevel, range->levelCount, VK_REMAINING_MIP_LEVELS).text,
            extent_of(range->baseArrayLayer, range->layerCount, VK_REMAINING_ARRAY_LAYERS).text,
            transfer);
    }
    return 0;
}

void publish_barrier(uint64_t state, const Barrier *barrier, Text reason) {
    static const char *const scopes[] = {"execution", "memory", "buffer", "image"};
    bool is_image = barrier->scope == SCOPE_IMAGE;

    publish(&(BarrierRow){
        .state = state,
        .scope = intern_text(scopes[barrier->scope]),
        .resource = barrier->resource,
        .part = part_of(barrier),
        .source_stages = flags_text(vk_pipeline_stage_flag_bits_2_names, barrier->source_stages),
        .target_stages = flags_text(vk_pipeline_stage_flag_bits_2_names, barrier->target_stages),
        .source_access = flags_text(vk_access_flag_bits_2_names, barrier->source_access),
        .target_access = flags_text(vk_access_flag_bits_2_names, barrier->target_access),
        .old_layout = is_image ? enum_text(vk_image_layout_names, barrier->old_layout) : 0,
        .new_layout = is_image ? enum_text(vk_image_layout_names, barrier->new_layout) : 0,
        .reason = reason,
    });
}

// A command's barriers are visited once to hash them, and again to publish them if they are new.
typedef struct {
    Device *device;
    uint64_t hash;
    bool is_split;
    bool publishes;
} Visit;

static void visit(Visit *visit, Barrier barrier) {
    if (visit->publishes) {
        bool transfers = barrier.source_family != barrier.target_family;
        const char *reason = transfers         ? "a change of queue family"
                             : visit->is_split ? "a split barrier"
                                               : NULL;
        publish_barrier(visit->hash, &barrier, intern_text(reason));
    } else {
        visit->hash = hash_add(visit->hash + visit->is_split, &barrier, sizeof barrier);
    }
}

// For both versions of the structures, which name these members alike.
#define MASKS(stages, access)                                                         \
    .source_stages = (stages)->srcStageMask, .target_stages = (stages)->dstStageMask, \
    .source_access = (access)->srcAccessMask, .target_access = (access)->dstAccessMask

#define FAMILIES(item) \
    .source_family = (item)->srcQueueFamilyIndex, .target_family = (item)->dstQueueFamilyIndex

#define OF_BUFFER(device, item)                                                               \
    .scope = SCOPE_BUFFER, .resource = object_id(device, OBJECT_BUFFER, KEY((item)->buffer)), \
    .offset = (item)->offset, .size = (item)->size, FAMILIES(item)

#define OF_IMAGE(device, item)                                          \
    .scope = SCOPE_IMAGE, .resource = image_id(device, (item)->image),  \
    .range = (item)->subresourceRange, .old_layout = (item)->oldLayout, \
    .new_layout = (item)->newLayout, FAMILIES(item)

// The arguments of Vulkan 1.0's commands.
typedef struct {
    VkPipelineStageFlags srcStageMask;
    VkPipelineStageFlags dstStageMask;
    uint32_t memory_count;
    const VkMemoryBarrier *memories;
    uint32_t buffer_count;
    const VkBufferMemoryBarrier *buffers;
    uint32_t image_count;
    const VkImageMemoryBarrier *images;
} Dependency;

static void visit_dependency(Visit *at, const void *list) {
    const Dependency *all = list;
    if (all->memory_count + all->buffer_count + all->image_count == 0) {
        visit(at,
              (Barrier){.source_stages = all->srcStageMask, .target_stages = all->dstStageMask});
    }

    for (uint32_t index = 0; index < all->memory_count; index++) {
        visit(at, (Barrier){MASKS(all, &all->memories[index]), .scope = SCOPE_MEMORY});
    }
    for (uint32_t index = 0; index < all->buffer_count; index++) {
        const VkBufferMemoryBarrier *item = &all->buffers[index];
        visit(at, (Barrier){MASKS(all, item), OF_BUFFER(at->device, item)});
    }
    for (uint32_t index = 0; index < all->image_count; index++) {
        const VkImageMemoryBarrier *item = &all->images[index];
        visit(at, (Barrier){MASKS(all, item), OF_IMAGE(at->device, item)});
    }
}

static void visit_dependency_info(Visit *at, const VkDependencyInfo *all) {
    for (uint32_t index = 0; index < all->memoryBarrierCount; index++) {
        const VkMemoryBarrier2 *item = &all->pMemoryBarriers[index];
        BarrierScope scope =
            item->srcAccessMask || item->dstAccessMask ? SCOPE_MEMORY : SCOPE_EXECUTION;
        visit(at, (Barrier){MASKS(item, item), .scope = scope});
    }
    for (uint32_t index = 0; index < all->bufferMemoryBarrierCount; index++) {
        const VkBufferMemoryBarrier2 *item = &all->pBufferMemoryBarriers[index];
        visit(at, (Barrier){MASKS(item, item), OF_BUFFER(at->device, item)});
    }
    for (uint32_t index = 0; index < all->imageMemoryBarrierCount; index++) {
        const VkImageMemoryBarrier2 *item = &all->pImageMemoryBarriers[index];
        visit(at, (Barrier){MASKS(item, item), OF_IMAGE(at->device, item)});
    }
}

typedef struct {
    uint32_t count;
    const VkDependencyInfo *infos;
} DependencyInfos;

static void visit_dependency_infos(Visit *at, const void *list) {
    const DependencyInfos *all = list;
    for (uint32_t index = 0; index < all->count; index++) {
        visit_dependency_info(at, &all->infos[index]);
    }
}

static CommandBuffer *begin_barrier(VkCommandBuffer handle, const char *command,
                                    void (*visit_all)(Visit *, const void *), const void *list) {
    CommandBuffer *buffer = command_buffer_of(handle);
    action_begin(buffer, EVENT_BARRIER, command);
    if (!buffer->action) {
        return buffer;
    }

    Visit at = {.device = buffer->device, .is_split = starts_with(command, "vkCmdWait")};
    visit_all(&at, list);
    at.hash = hash_of_own_ids(at.hash);
    if (at.hash && !is_interned(at.hash)) {
        at.publishes = true;
        visit_all(&at, list);
        mark_interned(at.hash);
    }
    buffer->action->state = at.hash;
    return buffer;
}

static VKAPI_ATTR void VKAPI_CALL
pipeline_barrier(VkCommandBuffer handle, VkPipelineStageFlags source, VkPipelineStageFlags target,
                 VkDependencyFlags flags, uint32_t memory_count, const VkMemoryBarrier *memories,
                 uint32_t buffer_count, const VkBufferMemoryBarrier *buffers, uint32_t image_count,
                 const VkImageMemoryBarrier *images) {
    Dependency all = {source,       target,  memory_count, memories,
                      buffer_count, buffers, image_count,  images};
    CommandBuffer *buffer = begin_barrier(handle, "vkCmdPipelineBarrier", visit_dependency, &all);
    buffer->next->CmdPipelineBarrier(handle, source, target, flags, memory_count, memories,
                                     buffer_count, buffers, image_count, images);
    action_end(buffer);
}

static VKAPI_ATTR void VKAPI_CALL wait_events(
    VkCommandBuffer handle, uint32_t count, const VkEvent *events, VkPipelineStageFlags source,
    VkPipelineStageFlags target, uint32_t memory_count, const VkMemoryBarrier *memories,
    uint32_t buffer_count, const VkBufferMemoryBarrier *buffers, uint32_t image_count,
    const VkImageMemoryBarrier *images) {
    Dependency all = {source,       target,  memory_count, memories,
                      buffer_count, buffers, image_count,  images};
    CommandBuffer *buffer = begin_barrier(handle, "vkCmdWaitEvents", visit_dependency, &all);
    buffer->next->CmdWaitEvents(handle, count, events, source, target, memory_count, memories,
                                buffer_count, buffers, image_count, images);
    action_end(buffer);
}

static VKAPI_ATTR void VKAPI_CALL pipeline_barrier2(VkCommandBuffer handle,
                                                    const VkDependencyInfo *info) {
    CommandBuffer *buffer = begin_barrier(handle, "vkCmdPipelineBarrier2", visit_dependency_infos,
                                          &(DependencyInfos){1, info});
    buffer->next->CmdPipelineBarrier2(handle, info);
    action_end(buffer);
}

static VKAPI_ATTR void VKAPI_CALL wait_events2(VkCommandBuffer handle, uint32_t count,
                                               const VkEvent *events,
                                               const VkDependencyInfo *infos) {
    CommandBuffer *buffer = begin_barrier(handle, "vkCmdWaitEvents2", visit_dependency_infos,
                                          &(DependencyInfos){count, infos});
    buffer->next->CmdWaitEvents2(handle, count, events, infos);
    action_end(buffer);
}

const Hook barrier_hooks[] = {
    HOOK(CmdPipelineBarrier, pipeline_barrier),
    HOOK(CmdPipelineBarrier2, pipeline_barrier2),
    HOOK(CmdWaitEvents, wait_events),
    HOOK(CmdWaitEvents2, wait_events2),
    {0},
};
