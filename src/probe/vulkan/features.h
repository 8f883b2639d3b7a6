// With usage.h, the one place that changes what the program asks Vulkan for.
//
// Each patch_ function takes our shallow copy of a create info and points it at further copies in
// `arena`. What cannot be had is left out, and its ability stays false.
#pragma once

#include "base/arena.h"
#include "probe/vulkan/instance.h"

typedef enum {
    UNITS_UNKNOWN,
    UNITS_OF_NVIDIA,
    UNITS_OF_AMD,
} UnitVendor;

typedef struct {
    bool host_query_reset;
    bool calibrated_timestamps;
    bool memory_budget;
    bool own_display_timing; // we enabled it, and the program did not
    bool reads_indirect_arguments;
    bool performance_queries;
    bool lists_executables;
    UnitVendor unit_vendor; // whose extension describes the compute units
    uint32_t captures;      // the CAPTURE_ kinds that were asked for and can be had

    // For rewritten shaders.
    VkShaderStageFlags subgroup_stages; // those with all the operations that they use
    uint32_t subgroup_size;
    bool cheaper_forms; // see HeatmapOptions and ProfileOptions
    bool device_clock;
    bool vertex_stores;

    // Extensions that the program enabled and the driver lacks, so that we stand in for it.
    bool own_debug_marker;
    bool own_frame_boundary;
} Abilities;

// May raise the instance's `api_version`.
void patch_instance(Arena *arena, Instance *instance, VkInstanceCreateInfo *info);

typedef struct {
    const Instance *instance;
    VkPhysicalDevice physical;
    uint32_t api_version; // the lesser of the program's and the device's
    bool needs_host_reset;
} DeviceNeeds;

Abilities patch_device(Arena *arena, const DeviceNeeds *needs, VkDeviceCreateInfo *info);
