#include "probe/vulkan/features.h"

#include "probe/core/facts.h"
#include "probe/core/stream.h"
#include "probe/vulkan/capture/twin.h"
#include "probe/vulkan/chain.h"
#include "probe/vulkan/frame_boundary.h"
#include "probe/vulkan/patch.h"

// Rewritten shaders use subgroup operations, which came with Vulkan 1.1.
static void ask_for_subgroups(Arena *arena, Instance *instance, VkInstanceCreateInfo *info) {
    VkApplicationInfo *application = arena_try_allocate(arena, sizeof *application);
    if (application) {
        *application = info->pApplicationInfo ? *info->pApplicationInfo : *application;
        application->sType = VK_STRUCTURE_TYPE_APPLICATION_INFO;
        application->apiVersion = instance->api_version = VK_API_VERSION_1_1;
        info->pApplicationInfo = application;
    }
}

void patch_instance(Arena *arena, Instance *instance, VkInstanceCreateInfo *info) {
    if (instance->api_version >= VK_API_VERSION_1_1) {
        return;
    }

    // The device extensions below depend on these. The loader provides them for any driver.
    change_extensions(arena, &info->ppEnabledExtensionNames, &info->enabledExtensionCount,
                      VK_KHR_GET_PHYSICAL_DEVICE_PROPERTIES_2_EXTENSION_NAME, NULL);
    if (stream_control()->capture.allowed & REWRITING_CAPTURES) {
        change_extensions(arena, &info->ppEnabledExtensionNames, &info->enabledExtensionCount,
                          VK_KHR_DEVICE_GROUP_CREATION_EXTENSION_NAME, NULL);
        ask_for_subgroups(arena, instance, info);
    }
}

// Vulkan 1.2 and the extension each oblige a driver to have the feature.
static bool enable_host_query_reset(const Patch *patch, uint32_t api_version) {
    static const Feature feature = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        offsetof(VkPhysicalDeviceVulkan12Features, hostQueryReset),
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES,
        offsetof(VkPhysicalDeviceHostQueryResetFeatures, hostQueryReset),
    };
    return (api_version >= VK_API_VERSION_1_2 ||
            patch_enable(patch, VK_EXT_HOST_QUERY_RESET_EXTENSION_NAME)) &&
           patch_switch_on(patch, &feature);
}

static bool enable_calibration(const Patch *patch) {
#ifdef VK_KHR_calibrated_timestamps
    if (!patch_is_enabled(patch, VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME) &&
        patch_enable(patch, VK_KHR_CALIBRATED_TIMESTAMPS_EXTENSION_NAME)) {
        return true;
    }
#endif
    return patch_enable(patch, VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME);
}

// A program that times its presents, in either way, must find the driver's answers untaken.
static bool enable_display_timing(const Patch *patch) {
    return patch_is_enabled(patch, VK_KHR_SWAPCHAIN_EXTENSION_NAME) &&
           !patch_is_enabled(patch, "VK_EXT_present_timing") &&
           !patch_is_enabled(patch, VK_GOOGLE_DISPLAY_TIMING_EXTENSION_NAME) &&
           patch_enable(patch, VK_GOOGLE_DISPLAY_TIMING_EXTENSION_NAME);
}

// Each extension here obliges a driver to have its feature.
static bool enable_rewriting(const Patch *patch, uint32_t api_version) {
    static const Feature addresses = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        offsetof(VkPhysicalDeviceVulkan12Features, bufferDeviceAddress),
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES,
        offsetof(VkPhysicalDeviceBufferDeviceAddressFeatures, bufferDeviceAddress),
    };
    static const Feature clock = {
        .version_type = VK_STRUCTURE_TYPE_MAX_ENUM,
        .own_type = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CLOCK_FEATURES_KHR,
        .own_offset = offsetof(VkPhysicalDeviceShaderClockFeaturesKHR, shaderSubgroupClock),
    };

    return is_supported(patch->supported, VK_KHR_SHADER_CLOCK_EXTENSION_NAME) &&
           !patch_is_enabled(patch, VK_EXT_BUFFER_DEVICE_ADDRESS_EXTENSION_NAME) &&
           (api_version >= VK_API_VERSION_1_1 ||
            patch_enable(patch, VK_KHR_DEVICE_GROUP_EXTENSION_NAME)) &&
           patch_enable(patch, VK_KHR_BUFFER_DEVICE_ADDRESS_EXTENSION_NAME) &&
           patch_switch_on(patch, &addresses) &&
           patch_enable(patch, VK_KHR_SHADER_CLOCK_EXTENSION_NAME) &&
           patch_switch_on(patch, &clock) &&
           patch_switch_on_original(patch,
                                    offsetof(VkPhysicalDeviceFeatures, fragmentStoresAndAtomics));
}

static bool enable_executables(const Patch *patch) {
    static const Feature feature = {
        .version_type = VK_STRUCTURE_TYPE_MAX_ENUM,
        .own_type = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
        .own_offset = offsetof(VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR,
                               pipelineExecutableInfo),
    };
    return (stream_control()->capture.allowed & CAPTURE_SHADERS) &&
           patch_enable(patch, VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME) &&
           patch_switch_on(patch, &feature);
}

static UnitVendor unit_vendor(Supported supported) {
    return is_supported(supported, VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME)        ? UNITS_OF_NVIDIA
           : is_supported(supported, VK_AMD_SHADER_CORE_PROPERTIES_EXTENSION_NAME) ? UNITS_OF_AMD
                                                                                   : UNITS_UNKNOWN;
}

static void find_subgroups(const DeviceNeeds *needs, Abilities *abilities) {
    const VkSubgroupFeatureFlags used =
        VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT |
        VK_SUBGROUP_FEATURE_ARITHMETIC_BIT | VK_SUBGROUP_FEATURE_QUAD_BIT;
    VkPhysicalDeviceSubgroupProperties subgroups = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &subgroups};

    if (needs->api_version >= VK_API_VERSION_1_1) {
        needs->instance->next.GetPhysicalDeviceProperties2(needs->physical, &properties);
    }
    if ((subgroups.supportedOperations & used) == used) {
        abilities->subgroup_stages = subgroups.supportedStages;
        abilities->subgroup_size = subgroups.subgroupSize;
    }
}

static bool enable_cheaper_forms(const Patch *patch, const DeviceNeeds *needs) {
    static const Feature wide_atomics = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        offsetof(VkPhysicalDeviceVulkan12Features, shaderBufferInt64Atomics),
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_INT64_FEATURES,
        offsetof(VkPhysicalDeviceShaderAtomicInt64Features, shaderBufferInt64Atomics),
    };

    // The second extension obliges a driver to have its feature.
    return needs->api_version >= VK_API_VERSION_1_1 &&
           patch_enable(patch, VK_NV_SHADER_SUBGROUP_PARTITIONED_EXTENSION_NAME) &&
           patch_enable(patch, VK_KHR_SHADER_ATOMIC_INT64_EXTENSION_NAME) &&
           patch_switch_on(patch, &wide_atomics) &&
           patch_switch_on_original(patch, offsetof(VkPhysicalDeviceFeatures, shaderInt64));
}

static void enable_profiles(const Patch *patch, const DeviceNeeds *needs, Abilities *abilities) {
    static const Feature device_clock = {
        .version_type = VK_STRUCTURE_TYPE_MAX_ENUM,
        .own_type = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CLOCK_FEATURES_KHR,
        .own_offset = offsetof(VkPhysicalDeviceShaderClockFeaturesKHR, shaderDeviceClock),
    };
    VkPhysicalDeviceShaderClockFeaturesKHR clocks = {.sType = device_clock.own_type};
    VkPhysicalDeviceFeatures2 has = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                     .pNext = &clocks};
    needs->instance->next.GetPhysicalDeviceFeatures2(needs->physical, &has);

    abilities->vertex_stores =
        has.features.vertexPipelineStoresAndAtomics &&
        patch_switch_on_original(
            patch, offsetof(VkPhysicalDeviceFeatures, vertexPipelineStoresAndAtomics));
    abilities->device_clock = clocks.shaderDeviceClock && patch_switch_on(patch, &device_clock);
    if (!abilities->device_clock) {
        publish_notice(NOTICE_MISSING, "There are no waves: the device lacks shaderDeviceClock.");
    }
}

static uint32_t enable_captures(const Patch *patch, const DeviceNeeds *needs,
                                Abilities *abilities) {
    uint32_t kinds = stream_control()->capture.allowed;
    VkPhysicalDeviceFeatures has;
    needs->instance->next.GetPhysicalDeviceFeatures(needs->physical, &has);

    if ((kinds & REWRITING_CAPTURES) &&
        !(has.fragmentStoresAndAtomics && enable_rewriting(patch, needs->api_version))) {
        publish_notice(
            NOTICE_MISSING,
            "There is no %s: it needs VK_KHR_shader_clock, VK_KHR_buffer_device_address and "
            "fragmentStoresAndAtomics, and the device cannot give them all.",
            !(kinds & CAPTURE_SHADERS) ? "heatmap"
            : kinds & CAPTURE_HEATMAP  ? "heatmap or shader profile"
                                       : "shader profile");
        kinds &= ~REWRITING_CAPTURES;
    }
    if (kinds & REWRITING_CAPTURES) {
        find_subgroups(needs, abilities);
    }
    if ((kinds & REWRITING_CAPTURES) && has.shaderInt64 && abilities->subgroup_size == 32) {
        abilities->cheaper_forms = enable_cheaper_forms(patch, needs);
    }
    if (kinds & CAPTURE_SHADERS) {
        enable_profiles(patch, needs, abilities);
    }
    if ((kinds & CAPTURE_STATISTICS) &&
        !(has.pipelineStatisticsQuery &&
          patch_switch_on_original(patch,
                                   offsetof(VkPhysicalDeviceFeatures, pipelineStatisticsQuery)))) {
        kinds &= ~CAPTURE_STATISTICS;
        publish_notice(NOTICE_MISSING, "The driver gives no pipeline statistics.");
    }
    return kinds;
}

// The extension obliges a driver to have the feature.
static bool enable_performance_queries(const Patch *patch, bool has_host_reset) {
    static const Feature feature = {
        .version_type = VK_STRUCTURE_TYPE_MAX_ENUM,
        .own_type = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PERFORMANCE_QUERY_FEATURES_KHR,
        .own_offset =
            offsetof(VkPhysicalDevicePerformanceQueryFeaturesKHR, performanceCounterQueryPools),
    };
    if (patch_is_enabled(patch, VK_KHR_PERFORMANCE_QUERY_EXTENSION_NAME)) {
        publish_notice(NOTICE_MISSING,
                       "The program takes performance queries itself, so Strobo cannot.");
        return false;
    }

    bool enabled = has_host_reset && patch_enable(patch, VK_KHR_PERFORMANCE_QUERY_EXTENSION_NAME) &&
                   patch_switch_on(patch, &feature);
    if (!enabled) {
        publish_notice(NOTICE_MISSING, "The driver offers no performance queries. `strobo doctor` "
                                       "tells how to get them.");
    }
    return enabled;
}

Abilities patch_device(Arena *arena, const DeviceNeeds *needs, VkDeviceCreateInfo *info) {
    Patch patch = {arena, list_supported_extensions(arena, needs->instance, needs->physical), info};
    Abilities abilities = {0};

    abilities.calibrated_timestamps = enable_calibration(&patch);
    abilities.own_display_timing = enable_display_timing(&patch);
    abilities.memory_budget = needs->instance->next.GetPhysicalDeviceMemoryProperties2 &&
                              is_supported(patch.supported, VK_EXT_MEMORY_BUDGET_EXTENSION_NAME);
    abilities.reads_indirect_arguments = stream_control()->deepest_detail == DETAIL_DRAWS;
    abilities.captures = enable_captures(&patch, needs, &abilities);
    abilities.lists_executables = enable_executables(&patch);
    abilities.unit_vendor = unit_vendor(patch.supported);
    abilities.host_query_reset =
        needs->needs_host_reset && enable_host_query_reset(&patch, needs->api_version);
    abilities.performance_queries = stream_control()->performance_queries &&
                                    enable_performance_queries(&patch, abilities.host_query_reset);
    abilities.own_debug_marker = patch_stand_in_for(&patch, VK_EXT_DEBUG_MARKER_EXTENSION_NAME);
    abilities.own_frame_boundary = patch_stand_in_for(&patch, FRAME_BOUNDARY_EXTENSION);

    if (!is_supported(patch.supported, FRAME_BOUNDARY_EXTENSION)) {
        chain_remove(arena, info, FRAME_BOUNDARY_FEATURES_TYPE);
    }
    return abilities;
}
