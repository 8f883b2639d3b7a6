// The one place that changes what the program asks Vulkan for, and what it is told exists.
//
// Each patch_ function takes our shallow copy of a create info and points it at further copies in
// `arena`. What cannot be had is left out, and its ability stays false.
#pragma once

#include "base/arena.h"
#include "probe/vulkan/instance.h"

typedef struct {
    bool host_query_reset;
    bool calibrated_timestamps;
    bool memory_budget;
    bool reads_indirect_arguments;

    // Extensions that the program enabled and the driver lacks, so that we stand in for it.
    bool own_debug_marker;
    bool own_frame_boundary;
} Abilities;

void patch_instance(Arena *arena, const Instance *instance, VkInstanceCreateInfo *info);

typedef struct {
    const Instance *instance;
    VkPhysicalDevice physical;
    uint32_t api_version;  // the lesser of the program's and the device's
    bool needs_host_reset; // a queue has timestamps but cannot reset or copy queries
} DeviceNeeds;

Abilities patch_device(Arena *arena, const DeviceNeeds *needs, VkDeviceCreateInfo *info);

// Wherever the program put it: the create info, or a structure in its chain.
uint64_t buffer_usage(const VkBufferCreateInfo *info);

void patch_buffer(Arena *arena, const Abilities *abilities, VkBufferCreateInfo *info);
