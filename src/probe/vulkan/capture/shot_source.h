// The part of one of the program's images that a shot is of, and what a copy of it must heed.
#pragma once

#include "probe/vulkan/image.h"

typedef struct {
    VkImage handle;
    const Image *image;
    VkFormat format; // this and the range are the view's
    VkImageSubresourceRange range;
    VkImageLayout layout;  // that it is in, and is left in
    bool stencil_is_apart; // it may be in another layout
    bool can_blit;         // the queue has graphics
} ShotSource;

// Of the range's first mip.
VkExtent2D source_size(const ShotSource *source);

// The aspects that change layout for a copy.
VkImageAspectFlags source_moving_aspects(const ShotSource *source);

// Why it cannot be copied, or NULL.
const char *source_obstacle(const Device *device, const ShotSource *source);
