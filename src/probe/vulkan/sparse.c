#include "probe/vulkan/sparse.h"

#include "base/array.h"
#include "probe/core/call.h"
#include "probe/core/facts.h"
#include "probe/core/stream.h"
#include "probe/vulkan/hooks.h"
#include "probe/vulkan/image.h"
#include "probe/vulkan/memory.h"
#include "probe/vulkan/queue.h"
#include "probe/vulkan/resource.h"

// Bytes from `start` to `end` of a resource. For an image's tiles that is a space of our own
// making.
typedef struct {
    uint64_t start;
    uint64_t end;
    Id allocation;
    VkDeviceSize offset; // in the allocation
    Id binding;
} Part;

// In order, and apart from each other.
typedef Array(Part) Parts;

void sparse_free(void *resource) {
    if (resource) {
        array_free((Parts *)resource);
        free(resource);
    }
}

void sparse_forget(Device *device, Id resource) {
    if (handles_get(&device->sparse_resources, (uint64_t)resource)) {
        sparse_free(handles_take_object(&device->sparse_resources, (uint64_t)resource));
    }
}

static Parts *parts_of(Device *device, Id resource) {
    Parts *parts = handles_get_object(&device->sparse_resources, (uint64_t)resource);
    return parts ? parts
                 : handles_put_copy(&device->sparse_resources, (uint64_t)resource, &(Parts){0},
                                    sizeof *parts);
}

static size_t first_ending_after(const Parts *parts, uint64_t position) {
    size_t first = 0;
    size_t beyond = parts->count;
    while (first < beyond) {
        size_t middle = first + (beyond - first) / 2;
        if (parts->items[middle].end <= position) {
            first = middle + 1;
        } else {
            beyond = middle;
        }
    }
    return first;
}

static Part cut(Part part, uint64_t start, uint64_t end) {
    return (Part){.start = start,
                  .end = end,
                  .allocation = part.allocation,
                  .offset = part.offset + (start - part.start)};
}

// What is left of a binding that is replaced in part becomes a binding of its own.
static void replace(Parts *parts, Id resource, Part added) {
    size_t first = first_ending_after(parts, added.start);
    size_t beyond = first;
    for (; beyond < parts->count && parts->items[beyond].start < added.end; beyond++) {
        publish_retirement(parts->items[beyond].binding);
    }

    Part fresh[3];
    size_t count = 0;
    if (first < beyond && parts->items[first].start < added.start) {
        fresh[count++] = cut(parts->items[first], parts->items[first].start, added.start);
    }
    if (added.allocation) {
        fresh[count++] = added;
    }
    if (first < beyond && parts->items[beyond - 1].end > added.end) {
        fresh[count++] = cut(parts->items[beyond - 1], added.end, parts->items[beyond - 1].end);
    }

    memmove(parts->items + first + count, parts->items + beyond,
            (parts->count - beyond) * sizeof(Part));
    parts->count = parts->count - (beyond - first) + count;
    for (size_t index = 0; index < count; index++) {
        Part *part = &fresh[index];
        part->binding =
            publish_binding(resource, part->allocation, part->offset, part->end - part->start);
        parts->items[first + index] = *part;
    }
}

static void bind_part(Device *device, Id resource, Part part) {
    Parts *parts = resource ? parts_of(device, resource) : NULL;
    if (parts && array_try_reserve(parts, parts->count + 2)) {
        replace(parts, resource, part);
    } else {
        count_loss(LOSS_LIFETIME, 1);
    }
}

static void bind_ranges(Device *device, Id resource, uint32_t count,
                        const VkSparseMemoryBind *binds) {
    for (const VkSparseMemoryBind *bind = binds; bind < binds + count; bind++) {
        bind_part(device, resource,
                  (Part){
                      .start = bind->resourceOffset,
                      .end = bind->resourceOffset + bind->size,
                      .allocation = object_id(device, OBJECT_MEMORY, KEY(bind->memory)),
                      .offset = bind->memoryOffset,
                  });
    }
}

static VkExtent3D tile_extent(const Device *device, VkImage image, VkImageAspectFlags aspect) {
    VkSparseImageMemoryRequirements needs[4];
    uint32_t count = COUNT_OF(needs);
    device->next.GetImageSparseMemoryRequirements(device->handle, image, &count, needs);

    for (uint32_t index = 0; index < count; index++) {
        if (needs[index].formatProperties.aspectMask & aspect) {
            return needs[index].formatProperties.imageGranularity;
        }
    }
    return (VkExtent3D){0};
}

static uint64_t tiles_for(uint64_t length, uint32_t tile) {
    return (length + tile - 1) / tile;
}

// Tiles are numbered row by row through slices, mips, layers and aspects, as if every mip were as
// large as the first, and lie beyond all opaque offsets. Each row of a bind is one part.
static void bind_tiles(Device *device, VkImage handle, const VkSparseImageMemoryBind *bind) {
    const Image *image = image_of(device, handle);
    VkExtent3D tile = tile_extent(device, handle, bind->subresource.aspectMask);
    if (!image || !tile.width || !tile.height || !tile.depth) {
        return;
    }
    VkMemoryRequirements needs;
    device->next.GetImageMemoryRequirements(device->handle, handle, &needs);

    const ImageShape *shape = &image->shape;
    uint64_t aspect = (uint64_t)__builtin_ctz(bind->subresource.aspectMask);
    uint64_t level = (aspect * shape->layers + bind->subresource.arrayLayer) * shape->mips +
                     bind->subresource.mipLevel;
    uint64_t first_slice =
        level * tiles_for(shape->extent.depth, tile.depth) + (uint32_t)bind->offset.z / tile.depth;
    uint64_t row_size = tiles_for(bind->extent.width, tile.width) * needs.alignment;
    Part part = {.allocation = object_id(device, OBJECT_MEMORY, KEY(bind->memory)),
                 .offset = bind->memoryOffset};

    for (uint64_t z = 0; z < tiles_for(bind->extent.depth, tile.depth); z++) {
        for (uint64_t y = 0; y < tiles_for(bind->extent.height, tile.height); y++) {
            uint64_t row = (first_slice + z) * tiles_for(shape->extent.height, tile.height) +
                           (uint32_t)bind->offset.y / tile.height + y;
            uint64_t number = row * tiles_for(shape->extent.width, tile.width) +
                              (uint32_t)bind->offset.x / tile.width;
            part.start = (UINT64_C(1) << 62) + number * needs.alignment;
            part.end = part.start + row_size;
            bind_part(device, image->id, part);
            part.offset += row_size;
        }
    }
}

static void apply(Device *device, const VkBindSparseInfo *info) {
    for (uint32_t index = 0; index < info->bufferBindCount; index++) {
        const VkSparseBufferMemoryBindInfo *buffer = &info->pBufferBinds[index];
        bind_ranges(device, object_id(device, OBJECT_BUFFER, KEY(buffer->buffer)),
                    buffer->bindCount, buffer->pBinds);
    }
    for (uint32_t index = 0; index < info->imageOpaqueBindCount; index++) {
        const VkSparseImageOpaqueMemoryBindInfo *image = &info->pImageOpaqueBinds[index];
        bind_ranges(device, image_id(device, image->image), image->bindCount, image->pBinds);
    }
    for (uint32_t index = 0; index < info->imageBindCount; index++) {
        const VkSparseImageMemoryBindInfo *image = &info->pImageBinds[index];
        for (uint32_t bind = 0; bind < image->bindCount; bind++) {
            bind_tiles(device, image->image, &image->pBinds[bind]);
        }
    }
}

// Binds are dated by the call, though the queue may apply them later.
static VKAPI_ATTR VkResult VKAPI_CALL bind_sparse(VkQueue handle, uint32_t count,
                                                  const VkBindSparseInfo *infos, VkFence fence) {
    Queue *queue = queue_of(handle);
    Device *device = queue->device;
    CallRow call = call_begin(CALL_SUBMIT, "vkQueueBindSparse", queue->id);
    VkResult result = device->next.QueueBindSparse(handle, count, infos, fence);
    call_end(&call);

    pthread_mutex_lock(&device->sparse_lock);
    for (uint32_t index = 0; result == VK_SUCCESS && index < count; index++) {
        apply(device, &infos[index]);
    }
    pthread_mutex_unlock(&device->sparse_lock);
    return device_check(device, result);
}

const Hook sparse_hooks[] = {
    HOOK(QueueBindSparse, bind_sparse),
    {0},
};
