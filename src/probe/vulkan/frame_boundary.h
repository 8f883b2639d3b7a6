// VK_EXT_frame_boundary, which is newer than the oldest headers that Strobo builds with.
#pragma once

#include "probe/vulkan/chain.h"

#define FRAME_BOUNDARY_EXTENSION "VK_EXT_frame_boundary"
#define FRAME_BOUNDARY_FEATURES_TYPE ((VkStructureType)1000375000)
#define FRAME_BOUNDARY_TYPE ((VkStructureType)1000375001)

// How both the feature structure and VkFrameBoundaryEXT begin: with the feature's switch, and with
// flags whose lowest bit ends the frame.
typedef struct {
    VkStructureType sType;
    const void *pNext;
    uint32_t value;
} FrameBoundaryStart;

static inline bool ends_frame(const void *info) {
    const FrameBoundaryStart *boundary = chain_find(info, FRAME_BOUNDARY_TYPE);
    return boundary && (boundary->value & 1);
}
