// One copy of an image, or of a heatmap's sums, that a command buffer makes when it runs.
#pragma once

#include "base/array.h"
#include "probe/vulkan/capture/depth_resolve.h"
#include "probe/vulkan/capture/shot_source.h"
#include "probe/vulkan/own_memory.h"

typedef enum {
    SHOT_COLOUR,
    SHOT_DEPTH,
    SHOT_PRESENTED,
    SHOT_HEAT
} ShotKind;

typedef struct {
    ShotKind kind;
    ImageRow row; // as far as it is known when recording; with a `reason` there is no staging
    uint32_t layers;
    Id pipeline;       // whose sums these are
    const Room *sums;  // in its plane
    bool is_bottom_up; // they are of a GL framebuffer object

    bool is_borrowed; // from a secondary, which owns all of the following
    Room *staging;
    VkDeviceSize size;
    uint32_t padding;  // before the first texel, and part of `size`
    VkExtent2D staged; // larger than the row's size where the GPU cannot scale the format
    uint32_t texel_size;
    OwnImage resolved;
    OwnImage scaled;
    DepthResolve depth_resolve;
} Shot;

typedef Array(Shot) Shots;

// The GPU must be done with them.
void shots_free(Device *device, Shots *shots);

// The memory that they hold, in bytes.
int64_t shots_size(const Shots *shots);

// Records a copy of the first mip of the range, at --scale. Due outside any pass.
Shot shoot_image(Device *device, VkCommandBuffer commands, const ShotSource *source);

// A shot of an image that cannot be read.
Shot shot_refused(const ShotSource *source, const char *reason);
