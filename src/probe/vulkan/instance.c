#include "probe/vulkan/instance.h"

#include "probe/core/stream.h"
#include "probe/vulkan/describe.h"
#include "probe/vulkan/features.h"
#include "probe/vulkan/hooks.h"

#include <stdlib.h>
#include <vulkan/vk_layer.h>

static HandleMap instances;

Instance *instance_of(const void *dispatchable) {
    return handles_get_object(&instances, dispatch_key(dispatchable));
}

static VkLayerInstanceCreateInfo *find_link(const VkInstanceCreateInfo *info) {
    const VkLayerInstanceCreateInfo *link = info->pNext;
    while (link && !(link->sType == VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO &&
                     link->function == VK_LAYER_LINK_INFO)) {
        link = link->pNext;
    }
    return (VkLayerInstanceCreateInfo *)link;
}

static PFN_vkVoidFunction look_up(void *context, const char *name) {
    Instance *instance = context;
    return instance->next.GetInstanceProcAddr(instance->handle, name);
}

static VkResult adopt(Instance *instance, const VkInstanceCreateInfo *info) {
    Extensions enabled = {info->ppEnabledExtensionNames, info->enabledExtensionCount};
    load_dispatch(&instance->next, instance_spellings, enabled, look_up, instance);
    instance->has_debug_utils = has_extension(enabled, VK_EXT_DEBUG_UTILS_EXTENSION_NAME);

    bool known = handles_put_object(&instances, dispatch_key(instance->handle), instance);
    return known ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo *info,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkInstance *handle) {
    VkLayerInstanceCreateInfo *link = find_link(info);
    Instance *instance = link ? calloc(1, sizeof *instance) : NULL;
    if (!instance) {
        return VK_ERROR_INITIALIZATION_FAILED;
    }
    const VkLayerInstanceLink *beneath = link->u.pLayerInfo;
    link->u.pLayerInfo = beneath->pNext;

    uint32_t version = info->pApplicationInfo ? info->pApplicationInfo->apiVersion : 0;
    instance->api_version = version ? version : VK_API_VERSION_1_0;
    instance->next.GetInstanceProcAddr = beneath->pfnNextGetInstanceProcAddr;

    Arena arena = {0};
    VkInstanceCreateInfo patched = *info;
    if (stream_open()) {
        patch_instance(&arena, instance, &patched);
    }

    PFN_vkCreateInstance create = (PFN_vkCreateInstance)look_up(instance, "vkCreateInstance");
    VkResult result = create(&patched, allocator, handle);
    if (result == VK_SUCCESS) {
        instance->handle = *handle;
        result = adopt(instance, &patched);
    }
    arena_free(&arena);

    if (result == VK_SUCCESS) {
        describe_instance(info, beneath);
    } else {
        if (instance->handle) {
            instance->next.DestroyInstance(instance->handle, allocator);
        }
        free(instance);
    }
    return result;
}

static VKAPI_ATTR void VKAPI_CALL destroy_instance(VkInstance handle,
                                                   const VkAllocationCallbacks *allocator) {
    Instance *instance = handle ? handles_take_object(&instances, dispatch_key(handle)) : NULL;
    if (instance) {
        instance->next.DestroyInstance(handle, allocator);
        handles_free(&instance->surfaces, free);
        free(instance);
    }
}

const Hook instance_hooks[] = {
    HOOK(CreateInstance, create_instance),
    HOOK(DestroyInstance, destroy_instance),
    {0},
};
