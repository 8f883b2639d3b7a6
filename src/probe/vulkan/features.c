#include "probe/vulkan/features.h"

#include "base/memory.h"
#include "probe/core/facts.h"
#include "probe/core/stream.h"
#include "probe/vulkan/capture/twin.h"
#include "probe/vulkan/frame_boundary.h"
#include "probe/vulkan/hooks.h"

// Extensions that only feed tools, which we implement where the driver does not. The layer's
// manifest, in record/environment.c, lists them too.
static const VkExtensionProperties offered[] = {
    {VK_EXT_DEBUG_MARKER_EXTENSION_NAME, VK_EXT_DEBUG_MARKER_SPEC_VERSION},
    {FRAME_BOUNDARY_EXTENSION, 1},
};

typedef struct {
    VkExtensionProperties *items; // with room for the offered ones
    uint32_t count;
} Supported;

static Supported list_supported(Arena *arena, const Instance *instance, VkPhysicalDevice physical) {
    Supported supported = {0};
    instance->next.EnumerateDeviceExtensionProperties(physical, NULL, &supported.count, NULL);

    size_t room = supported.count + COUNT_OF(offered);
    supported.items = arena_try_allocate(arena, room * sizeof *supported.items);
    if (!supported.items || instance->next.EnumerateDeviceExtensionProperties(
                                physical, NULL, &supported.count, supported.items) < VK_SUCCESS) {
        return (Supported){0};
    }
    return supported;
}

static bool supports(Supported supported, const char *name) {
    for (uint32_t index = 0; index < supported.count; index++) {
        if (strcmp(supported.items[index].extensionName, name) == 0) {
            return true;
        }
    }
    return false;
}

// Replaces the list with a copy that has `added` and lacks `removed`. Either may be NULL.
static bool change_list(Arena *arena, const char *const **names, uint32_t *count, const char *added,
                        const char *removed) {
    const char **copy = arena_try_allocate(arena, (*count + 1) * sizeof *copy);
    if (!copy) {
        return false;
    }

    uint32_t kept = 0;
    for (uint32_t index = 0; index < *count; index++) {
        if (!removed || strcmp((*names)[index], removed) != 0) {
            copy[kept++] = (*names)[index];
        }
    }
    if (added && !has_extension((Extensions){copy, kept}, added)) {
        copy[kept++] = added;
    }
    *names = copy;
    *count = kept;
    return true;
}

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
    change_list(arena, &info->ppEnabledExtensionNames, &info->enabledExtensionCount,
                VK_KHR_GET_PHYSICAL_DEVICE_PROPERTIES_2_EXTENSION_NAME, NULL);
    if (stream_control()->capture.allowed & REWRITING_CAPTURES) {
        change_list(arena, &info->ppEnabledExtensionNames, &info->enabledExtensionCount,
                    VK_KHR_DEVICE_GROUP_CREATION_EXTENSION_NAME, NULL);
        ask_for_subgroups(arena, instance, info);
    }
}

typedef struct {
    Arena *arena;
    Supported supported;
    VkDeviceCreateInfo *info;
} Patch;

static bool is_enabled(const Patch *patch, const char *name) {
    const VkDeviceCreateInfo *info = patch->info;
    return has_extension((Extensions){info->ppEnabledExtensionNames, info->enabledExtensionCount},
                         name);
}

static bool enable(const Patch *patch, const char *name) {
    return supports(patch->supported, name) &&
           change_list(patch->arena, &patch->info->ppEnabledExtensionNames,
                       &patch->info->enabledExtensionCount, name, NULL);
}

static bool stand_in_for(const Patch *patch, const char *name) {
    return is_enabled(patch, name) && !supports(patch->supported, name) &&
           change_list(patch->arena, &patch->info->ppEnabledExtensionNames,
                       &patch->info->enabledExtensionCount, NULL, name);
}

// A feature's own structure may not be chained beside its version's
// (VUID-VkDeviceCreateInfo-pNext-02830), so the switch goes wherever the program has room for it.
typedef struct {
    VkStructureType version_type;
    size_t version_offset;
    VkStructureType own_type;
    size_t own_offset;
} Feature;

static bool switch_on(const Patch *patch, const Feature *feature) {
    bool in_version = chain_find(patch->info, feature->version_type);
    VkStructureType type = in_version ? feature->version_type : feature->own_type;
    char *structure = chain_find(patch->info, type) ? chain_edit(patch->arena, patch->info, type)
                                                    : chain_add(patch->arena, patch->info, type);
    if (structure) {
        *(VkBool32 *)(structure + (in_version ? feature->version_offset : feature->own_offset)) =
            VK_TRUE;
    }
    return structure;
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
            enable(patch, VK_EXT_HOST_QUERY_RESET_EXTENSION_NAME)) &&
           switch_on(patch, &feature);
}

static bool enable_calibration(const Patch *patch) {
#ifdef VK_KHR_calibrated_timestamps
    if (!is_enabled(patch, VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME) &&
        enable(patch, VK_KHR_CALIBRATED_TIMESTAMPS_EXTENSION_NAME)) {
        return true;
    }
#endif
    return enable(patch, VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME);
}

// A program that times its presents, in either way, must find the driver's answers untaken.
static bool enable_display_timing(const Patch *patch) {
    return is_enabled(patch, VK_KHR_SWAPCHAIN_EXTENSION_NAME) &&
           !is_enabled(patch, "VK_EXT_present_timing") &&
           !is_enabled(patch, VK_GOOGLE_DISPLAY_TIMING_EXTENSION_NAME) &&
           enable(patch, VK_GOOGLE_DISPLAY_TIMING_EXTENSION_NAME);
}

// Vulkan 1.0's features are in the chain, behind a pointer of their own, or absent.
static bool switch_on_original(const Patch *patch, size_t offset) {
    VkPhysicalDeviceFeatures *features = NULL;
    if (chain_find(patch->info, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2)) {
        VkPhysicalDeviceFeatures2 *chained =
            chain_edit(patch->arena, patch->info, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
        features = chained ? &chained->features : NULL;
    } else if ((features = arena_try_allocate(patch->arena, sizeof *features))) {
        *features = patch->info->pEnabledFeatures ? *patch->info->pEnabledFeatures : *features;
        patch->info->pEnabledFeatures = features;
    }

    if (features) {
        *(VkBool32 *)((char *)features + offset) = VK_TRUE;
    }
    return features;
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

    return supports(patch->supported, VK_KHR_SHADER_CLOCK_EXTENSION_NAME) &&
           !is_enabled(patch, VK_EXT_BUFFER_DEVICE_ADDRESS_EXTENSION_NAME) &&
           (api_version >= VK_API_VERSION_1_1 ||
            enable(patch, VK_KHR_DEVICE_GROUP_EXTENSION_NAME)) &&
           enable(patch, VK_KHR_BUFFER_DEVICE_ADDRESS_EXTENSION_NAME) &&
           switch_on(patch, &addresses) && enable(patch, VK_KHR_SHADER_CLOCK_EXTENSION_NAME) &&
           switch_on(patch, &clock) &&
           switch_on_original(patch, offsetof(VkPhysicalDeviceFeatures, fragmentStoresAndAtomics));
}

static bool enable_executables(const Patch *patch) {
    static const Feature feature = {
        .version_type = VK_STRUCTURE_TYPE_MAX_ENUM,
        .own_type = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
        .own_offset = offsetof(VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR,
                               pipelineExecutableInfo),
    };
    return (stream_control()->capture.allowed & CAPTURE_SHADERS) &&
           enable(patch, VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME) &&
           switch_on(patch, &feature);
}

static UnitVendor unit_vendor(Supported supported) {
    return supports(supported, VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME)        ? UNITS_OF_NVIDIA
           : supports(supported, VK_AMD_SHADER_CORE_PROPERTIES_EXTENSION_NAME) ? UNITS_OF_AMD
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

    abilities->vertex_stores = has.features.vertexPipelineStoresAndAtomics &&
                               switch_on_original(patch, offsetof(VkPhysicalDeviceFeatures,
                                                                  vertexPipelineStoresAndAtomics));
    abilities->device_clock = clocks.shaderDeviceClock && switch_on(patch, &device_clock);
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
    if (kinds & CAPTURE_SHADERS) {
        enable_profiles(patch, needs, abilities);
    }
    if ((kinds & CAPTURE_STATISTICS) &&
        !(has.pipelineStatisticsQuery &&
          switch_on_original(patch, offsetof(VkPhysicalDeviceFeatures, pipelineStatisticsQuery)))) {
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
    if (is_enabled(patch, VK_KHR_PERFORMANCE_QUERY_EXTENSION_NAME)) {
        publish_notice(NOTICE_MISSING,
                       "The program takes performance queries itself, so Strobo cannot.");
        return false;
    }

    bool enabled = has_host_reset && enable(patch, VK_KHR_PERFORMANCE_QUERY_EXTENSION_NAME) &&
                   switch_on(patch, &feature);
    if (!enabled) {
        publish_notice(NOTICE_MISSING, "The driver offers no performance queries. `strobo doctor` "
                                       "tells how to get them.");
    }
    return enabled;
}

Abilities patch_device(Arena *arena, const DeviceNeeds *needs, VkDeviceCreateInfo *info) {
    Patch patch = {arena, list_supported(arena, needs->instance, needs->physical), info};
    Abilities abilities = {0};

    abilities.calibrated_timestamps = enable_calibration(&patch);
    abilities.own_display_timing = enable_display_timing(&patch);
    abilities.memory_budget = needs->instance->next.GetPhysicalDeviceMemoryProperties2 &&
                              supports(patch.supported, VK_EXT_MEMORY_BUDGET_EXTENSION_NAME);
    abilities.reads_indirect_arguments = stream_control()->deepest_detail == DETAIL_DRAWS;
    abilities.captures = enable_captures(&patch, needs, &abilities);
    abilities.lists_executables = enable_executables(&patch);
    abilities.unit_vendor = unit_vendor(patch.supported);
    abilities.host_query_reset =
        needs->needs_host_reset && enable_host_query_reset(&patch, needs->api_version);
    abilities.performance_queries = stream_control()->performance_queries &&
                                    enable_performance_queries(&patch, abilities.host_query_reset);
    abilities.own_debug_marker = stand_in_for(&patch, VK_EXT_DEBUG_MARKER_EXTENSION_NAME);
    abilities.own_frame_boundary = stand_in_for(&patch, FRAME_BOUNDARY_EXTENSION);

    if (!supports(patch.supported, FRAME_BOUNDARY_EXTENSION)) {
        chain_remove(arena, info, FRAME_BOUNDARY_FEATURES_TYPE);
    }
    return abilities;
}

static VKAPI_ATTR VkResult VKAPI_CALL enumerate_extensions(VkPhysicalDevice physical,
                                                           const char *layer, uint32_t *count,
                                                           VkExtensionProperties *properties) {
    const Instance *instance = instance_of(physical);
    Arena arena = {0};
    Supported all = layer && *layer ? (Supported){0} : list_supported(&arena, instance, physical);
    if (!all.items) {
        arena_free(&arena);
        return instance->next.EnumerateDeviceExtensionProperties(physical, layer, count,
                                                                 properties);
    }

    for (size_t index = 0; index < COUNT_OF(offered); index++) {
        if (!supports(all, offered[index].extensionName)) {
            all.items[all.count++] = offered[index];
        }
    }

    *count = properties && *count < all.count ? *count : all.count;
    if (properties) {
        memcpy(properties, all.items, *count * sizeof *properties);
    }
    arena_free(&arena);
    return *count < all.count ? VK_INCOMPLETE : VK_SUCCESS;
}

static VKAPI_ATTR void VKAPI_CALL get_features(VkPhysicalDevice physical,
                                               VkPhysicalDeviceFeatures2 *features) {
    instance_of(physical)->next.GetPhysicalDeviceFeatures2(physical, features);

    const FrameBoundaryStart *boundary = chain_find(features, FRAME_BOUNDARY_FEATURES_TYPE);
    if (boundary) {
        ((FrameBoundaryStart *)boundary)->value = VK_TRUE;
    }
}

const Hook feature_hooks[] = {
    HOOK(EnumerateDeviceExtensionProperties, enumerate_extensions),
    HOOK(GetPhysicalDeviceFeatures2, get_features),
    {0},
};
