#include "probe/vulkan/capture/shot_source.h"

#include "base/range.h"
#include "probe/vulkan/capture/depth_resolve.h"

enum {
    PLANES = VK_IMAGE_ASPECT_PLANE_0_BIT | VK_IMAGE_ASPECT_PLANE_1_BIT | VK_IMAGE_ASPECT_PLANE_2_BIT
};

VkExtent2D source_size(const ShotSource *source) {
    const VkExtent3D *extent = &source->image->shape.extent;
    uint32_t mip = source->range.baseMipLevel;
    return (VkExtent2D){(uint32_t)larger(1, extent->width >> mip),
                        (uint32_t)larger(1, extent->height >> mip)};
}

static bool has_stencil_apart(const ShotSource *source) {
    return source->stencil_is_apart || source->layout == VK_IMAGE_LAYOUT_DEPTH_ATTACHMENT_OPTIMAL ||
           source->layout == VK_IMAGE_LAYOUT_DEPTH_READ_ONLY_OPTIMAL;
}

static bool is_for_stencil_alone(VkImageLayout layout) {
    return layout == VK_IMAGE_LAYOUT_STENCIL_ATTACHMENT_OPTIMAL ||
           layout == VK_IMAGE_LAYOUT_STENCIL_READ_ONLY_OPTIMAL;
}

VkImageAspectFlags source_moving_aspects(const ShotSource *source) {
    return has_stencil_apart(source) ? VK_IMAGE_ASPECT_DEPTH_BIT : format_aspects(source->format);
}

const char *source_obstacle(const Device *device, const ShotSource *source) {
    const ImageShape *shape = &source->image->shape;
    if (shape->usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT) {
        return "it is transient, so it may have no memory";
    }
    if (shape->flags & VK_IMAGE_CREATE_PROTECTED_BIT) {
        return "it is protected";
    }
    if (!(source->image->usage & VK_IMAGE_USAGE_TRANSFER_SRC_BIT)) {
        return "it cannot be made a source of copies";
    }
    if (shape->extent.depth > 1) {
        return "it is a slice of a 3D image";
    }
    // A barrier must move all planes at once, yet libplacebo keeps each in a layout of its own.
    if (source->range.aspectMask & PLANES) {
        return "it is a plane of a video image";
    }
    if (shape->flags & VK_IMAGE_CREATE_BLOCK_TEXEL_VIEW_COMPATIBLE_BIT) {
        return "it is a view of compressed blocks";
    }
    if (source->format == VK_FORMAT_S8_UINT || !format_size(source->format)) {
        return "its format has neither colour nor depth that can be read";
    }
    if (is_for_stencil_alone(source->layout)) {
        return "the pass uses only its stencil";
    }

    bool needs_resolve_pass = shape->samples > 1 && format_has_depth(source->format);
    if (needs_resolve_pass && !can_resolve_depth(device)) {
        return "multisampled depth can be read only if the program uses Vulkan 1.2 or later";
    }
    if (needs_resolve_pass && format_has_stencil(source->format) && has_stencil_apart(source)) {
        return "it is multisampled, and the layout of its stencil is not known";
    }
    return NULL;
}
