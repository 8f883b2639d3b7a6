// Multisampled depth cannot be copied or resolved by a transfer command, so an empty render pass
// resolves it, to each pixel's first sample.
#pragma once

#include "probe/vulkan/device.h"

// Zero is none, which can be destroyed too.
typedef struct {
    VkRenderPass pass;
    VkImageView views[2];
    VkFramebuffer framebuffer;
} DepthResolve;

typedef struct {
    VkImage source;
    VkImage target; // with one sample, and as many layers as are resolved
    VkFormat format;
    VkSampleCountFlagBits samples;
    VkImageSubresourceLayers layers; // of the source
    VkExtent2D size;
} DepthResolveOptions;

bool can_resolve_depth(const Device *device);

// depth_resolve_destroy() is due either way.
bool depth_resolve_create(const Device *device, DepthResolve *resolve,
                          const DepthResolveOptions *options);
void depth_resolve_destroy(const Device *device, const DepthResolve *resolve);

// The source must be in TRANSFER_SRC_OPTIMAL layout, and both images are left in it.
void depth_resolve_record(const Device *device, VkCommandBuffer commands,
                          const DepthResolve *resolve, VkExtent2D size);
