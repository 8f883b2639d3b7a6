// VK_EXT_frame_boundary, which is newer than the oldest headers that Strobo builds with.
#pragma once

#include "probe/core/frames.h"
#include "probe/vulkan/chain.h"
#include "probe/vulkan/device.h"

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

// For the info of a submit or a present, once its work has been given to the open frame. The frames
// of a device that runs inside another API are that API's to mark.
static inline void note_frame_boundary(const Device *device, const void *info) {
    const FrameBoundaryStart *boundary =
        device->parent ? NULL : chain_find(info, FRAME_BOUNDARY_TYPE);
    if (boundary && (boundary->value & 1)) {
        frame_end(FRAME_BOUNDARY, NULL);
    } else if (boundary) {
        frame_expect(FRAME_BOUNDARY);
    }
}
