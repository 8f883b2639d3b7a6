#include "probe/vulkan/image.h"

#include "base/hash.h"
#include "base/memory.h"
#include "probe/core/facts.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/vulkan/chain.h"
#include "probe/vulkan/hooks.h"
#include "probe/vulkan/memory.h"
#include "probe/vulkan/resource.h"
#include "probe/vulkan/sparse.h"
#include "probe/vulkan/usage.h"

#include <stdlib.h>

const Image *image_of(Device *device, VkImage handle) {
    return handles_get_object(&device->images, KEY(handle));
}

const ImageView *image_view_of(Device *device, VkImageView handle) {
    return handles_get_object(&device->image_views, KEY(handle));
}

static uint64_t describe(const ImageShape *shape) {
    uint64_t hash = hash_add(VK_OBJECT_TYPE_IMAGE, shape, sizeof *shape);
    if (!is_interned(hash)) {
        StatePair pairs[] = {
            {"format", enum_text(vk_format_names, shape->format)},
            {"width", intern_number(shape->extent.width)},
            {"height", intern_number(shape->extent.height)},
            {"depth", intern_number(shape->extent.depth)},
            {"layers", intern_number(shape->layers)},
            {"mips", intern_number(shape->mips)},
            {"samples", intern_number(shape->samples)},
            {"usage", flags_text(vk_image_usage_flag_bits_names, shape->usage)},
            {"flags", shape->flags ? flags_text(vk_image_create_flag_bits_names, shape->flags) : 0},
        };
        intern_state(hash, pairs, COUNT_OF(pairs));
    }
    return hash;
}

Id image_add(Device *device, VkImage handle, Image image, ResourceRow row) {
    image.id = new_id();
    if (!handles_put_copy(&device->images, KEY(handle), &image, sizeof image)) {
        count_loss(LOSS_LIFETIME, 1);
        return 0;
    }

    row.id = image.id;
    row.state = describe(&image.shape);
    return resource_publish(device, "image", row);
}

void image_remove(Device *device, VkImage handle) {
    Image *image = handles_take_object(&device->images, KEY(handle));
    if (image) {
        sparse_forget(device, image->id);
        publish_retirement(image->id);
        free(image);
    }
}

static VkDeviceSize size_of_plane(const Device *device, VkImage image,
                                  VkImageAspectFlagBits plane) {
    VkImagePlaneMemoryRequirementsInfo which = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_PLANE_MEMORY_REQUIREMENTS_INFO,
        .planeAspect = plane,
    };
    VkImageMemoryRequirementsInfo2 info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_REQUIREMENTS_INFO_2,
        .pNext = &which,
        .image = image,
    };
    VkMemoryRequirements2 needs = {.sType = VK_STRUCTURE_TYPE_MEMORY_REQUIREMENTS_2};
    device->next.GetImageMemoryRequirements2(device->handle, &info, &needs);
    return needs.memoryRequirements.size;
}

static VkDeviceSize size_of(const Device *device, VkImage image) {
    VkMemoryRequirements needs;
    device->next.GetImageMemoryRequirements(device->handle, image, &needs);
    return needs.size;
}

static VKAPI_ATTR VkResult VKAPI_CALL create(VkDevice handle, const VkImageCreateInfo *info,
                                             const VkAllocationCallbacks *allocator,
                                             VkImage *image) {
    Device *device = device_of(handle);
    VkImageCreateInfo patched = *info;
    patch_image(device, &patched);
    VkResult result = device->next.CreateImage(handle, &patched, allocator, image);
    if (result != VK_SUCCESS) {
        return result;
    }

    // A disjoint image has no one size (VUID-vkGetImageMemoryRequirements-image-01588).
    bool has_size = !(info->flags & VK_IMAGE_CREATE_DISJOINT_BIT);
    ImageShape shape = {
        .format = info->format,
        .extent = info->extent,
        .layers = info->arrayLayers,
        .mips = info->mipLevels,
        .samples = info->samples,
        .usage = info->usage,
        .flags = info->flags,
    };
    image_add(device, *image, (Image){.shape = shape, .usage = patched.usage},
              (ResourceRow){.size = has_size ? (int64_t)size_of(device, *image) : 0});
    return result;
}

static VKAPI_ATTR void VKAPI_CALL destroy(VkDevice handle, VkImage image,
                                          const VkAllocationCallbacks *allocator) {
    Device *device = device_of(handle);
    image_remove(device, image);
    device->next.DestroyImage(handle, image, allocator);
}

static VKAPI_ATTR VkResult VKAPI_CALL bind(VkDevice handle, VkImage image, VkDeviceMemory memory,
                                           VkDeviceSize offset) {
    Device *device = device_of(handle);
    VkResult result = device->next.BindImageMemory(handle, image, memory, offset);
    if (result == VK_SUCCESS) {
        publish_binding(image_id(device, image), object_id(device, OBJECT_MEMORY, KEY(memory)),
                        offset, size_of(device, image));
    }
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL bind2(VkDevice handle, uint32_t count,
                                            const VkBindImageMemoryInfo *infos) {
    Device *device = device_of(handle);
    VkResult result = device->next.BindImageMemory2(handle, count, infos);

    for (const VkBindImageMemoryInfo *info = infos; result == VK_SUCCESS && info < infos + count;
         info++) {
        const Image *image = image_of(device, info->image);
        const VkBindImagePlaneMemoryInfo *plane =
            chain_find(info, VK_STRUCTURE_TYPE_BIND_IMAGE_PLANE_MEMORY_INFO);
        if (image) {
            bool disjoint = plane && (image->shape.flags & VK_IMAGE_CREATE_DISJOINT_BIT);
            VkDeviceSize size = disjoint ? size_of_plane(device, info->image, plane->planeAspect)
                                         : size_of(device, info->image);
            publish_binding(image->id, object_id(device, OBJECT_MEMORY, KEY(info->memory)),
                            info->memoryOffset, size);
        }
    }
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_view(VkDevice handle,
                                                  const VkImageViewCreateInfo *info,
                                                  const VkAllocationCallbacks *allocator,
                                                  VkImageView *created) {
    Device *device = device_of(handle);
    const Image *image = image_of(device, info->image);
    Arena arena = {0};
    VkImageViewCreateInfo patched = *info;
    patch_view(&arena, device, image ? image->usage : 0, &patched);
    VkResult result = device->next.CreateImageView(handle, &patched, allocator, created);
    arena_free(&arena);

    if (result == VK_SUCCESS && image) {
        ImageView view = {
            .image = image->id,
            .image_handle = info->image,
            .format = info->format,
            .samples = image->shape.samples,
            .range = info->subresourceRange,
        };
        handles_put_copy(&device->image_views, KEY(*created), &view, sizeof view);
    }
    return result;
}

static VKAPI_ATTR void VKAPI_CALL destroy_view(VkDevice handle, VkImageView view,
                                               const VkAllocationCallbacks *allocator) {
    Device *device = device_of(handle);
    free(handles_take_object(&device->image_views, KEY(view)));
    device->next.DestroyImageView(handle, view, allocator);
}

const Hook image_hooks[] = {
    HOOK(CreateImage, create),
    HOOK(DestroyImage, destroy),
    HOOK(BindImageMemory, bind),
    HOOK(BindImageMemory2, bind2),
    HOOK(CreateImageView, create_view),
    HOOK(DestroyImageView, destroy_view),
    {0},
};
