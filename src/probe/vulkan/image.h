// A VkImage and a VkImageView. Constant once made.
#pragma once

#include "probe/vulkan/device.h"

// Hashed as bytes, so it has no padding.
typedef struct {
    VkFormat format;
    VkExtent3D extent;
    uint32_t layers;
    uint32_t mips;
    VkSampleCountFlagBits samples;
    VkImageUsageFlags usage; // as the program asked for it
    VkImageCreateFlags flags;
} ImageShape;

typedef struct {
    Id id;
    ImageShape shape;
    VkImageUsageFlags usage; // as it was made
    bool is_presentable;
} Image;

// A view repeats what a pass needs of its image, so that it is one lookup away.
typedef struct {
    Id image;
    VkImage image_handle;
    VkFormat format;
    VkSampleCountFlagBits samples;
    VkImageSubresourceRange range;
} ImageView;

// NULL for a handle that we do not know.
const Image *image_of(Device *device, VkImage handle);
const ImageView *image_view_of(Device *device, VkImageView handle);

static inline Id image_id(Device *device, VkImage handle) {
    const Image *image = image_of(device, handle);
    return image ? image->id : 0;
}

// Publishes an image, from a row with its size and what else is special, and returns its id.
Id image_add(Device *device, VkImage handle, Image image, ResourceRow row);
void image_remove(Device *device, VkImage handle);
