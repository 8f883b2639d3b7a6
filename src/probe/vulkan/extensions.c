#include "probe/vulkan/extensions.h"

#include "base/memory.h"
#include "probe/vulkan/chain.h"
#include "probe/vulkan/frame_boundary.h"
#include "probe/vulkan/hooks.h"

// Extensions that only feed tools, which we implement where the driver does not. The layer's
// manifest, in record/environment.c, lists them too.
static const VkExtensionProperties offered[] = {
    {VK_EXT_DEBUG_MARKER_EXTENSION_NAME, VK_EXT_DEBUG_MARKER_SPEC_VERSION},
    {FRAME_BOUNDARY_EXTENSION, 1},
};

Supported list_supported_extensions(Arena *arena, const Instance *instance,
                                    VkPhysicalDevice physical) {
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

bool is_supported(Supported supported, const char *name) {
    for (uint32_t index = 0; index < supported.count; index++) {
        if (strcmp(supported.items[index].extensionName, name) == 0) {
            return true;
        }
    }
    return false;
}

static VKAPI_ATTR VkResult VKAPI_CALL enumerate_extensions(VkPhysicalDevice physical,
                                                           const char *layer, uint32_t *count,
                                                           VkExtensionProperties *properties) {
    const Instance *instance = instance_of(physical);
    Arena arena = {0};
    Supported all =
        layer && *layer ? (Supported){0} : list_supported_extensions(&arena, instance, physical);
    if (!all.items) {
        arena_free(&arena);
        return instance->next.EnumerateDeviceExtensionProperties(physical, layer, count,
                                                                 properties);
    }

    for (size_t index = 0; index < COUNT_OF(offered); index++) {
        if (!is_supported(all, offered[index].extensionName)) {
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

const Hook extension_hooks[] = {
    HOOK(EnumerateDeviceExtensionProperties, enumerate_extensions),
    HOOK(GetPhysicalDeviceFeatures2, get_features),
    {0},
};
