// The loader's way in, and the choice between our function and the next layer's.
#include "base/memory.h"
#include "probe/core/stream.h"
#include "probe/vulkan/device.h"
#include "probe/vulkan/hooks.h"

#include <vulkan/vk_layer.h>

#define AS_ITEM(list) list,
static const Hook *const hook_lists[] = {HOOK_LISTS(AS_ITEM)};

static PFN_vkVoidFunction find_hook(const char *canonical_name) {
    for (size_t list = 0; list < COUNT_OF(hook_lists); list++) {
        for (const Hook *hook = hook_lists[list]; hook->name; hook++) {
            if (strcmp(hook->name, canonical_name) == 0 &&
                (!hook->is_needed || hook->is_needed(stream_control()))) {
                return hook->function;
            }
        }
    }
    return NULL;
}

static bool comes_from(const Spelling *spelling, const char *extension) {
    return spelling && spelling->extension && strcmp(spelling->extension, extension) == 0;
}

// A command exists only if the next layer has it, or if we stand in for its extension.
static PFN_vkVoidFunction choose(const Spelling *spelling, PFN_vkVoidFunction next, bool offered) {
    PFN_vkVoidFunction hook = spelling && (next || offered) ? find_hook(spelling->canonical) : NULL;
    return hook ? hook : next;
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_device_proc_addr(VkDevice handle,
                                                                     const char *name) {
    if (strcmp(name, "vkGetDeviceProcAddr") == 0) {
        return (PFN_vkVoidFunction)get_device_proc_addr;
    }

    Device *device = device_of(handle);
    const Spelling *spelling = find_spelling(device_spellings, name);
    bool offered =
        (device->abilities.own_debug_marker && comes_from(spelling, "VK_EXT_debug_marker")) ||
        (device->instance->has_debug_utils && comes_from(spelling, "VK_EXT_debug_utils"));
    return choose(spelling, device->next.GetDeviceProcAddr(handle, name), offered);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_instance_proc_addr(VkInstance handle,
                                                                       const char *name) {
    if (strcmp(name, "vkGetInstanceProcAddr") == 0) {
        return (PFN_vkVoidFunction)get_instance_proc_addr;
    }
    if (strcmp(name, "vkGetDeviceProcAddr") == 0) {
        return (PFN_vkVoidFunction)get_device_proc_addr;
    }
    if (strcmp(name, "vkCreateInstance") == 0 || strcmp(name, "vkCreateDevice") == 0) {
        return find_hook(name);
    }

    Instance *instance = handle ? instance_of(handle) : NULL;
    if (!instance) {
        return NULL;
    }

    const Spelling *spelling = find_spelling(instance_spellings, name);
    spelling = spelling ? spelling : find_spelling(device_spellings, name);
    bool offered = instance->has_debug_utils && comes_from(spelling, "VK_EXT_debug_utils");
    return choose(spelling, instance->next.GetInstanceProcAddr(handle, name), offered);
}

// The manifest gives this name to vkNegotiateLoaderLayerInterfaceVersion. A preloaded library must
// export no Vulkan name, which would shadow the loader's.
__attribute__((visibility("default"))) VKAPI_ATTR VkResult VKAPI_CALL
strobo_negotiate_vulkan_layer(VkNegotiateLayerInterface *interface) {
    if (interface->loaderLayerInterfaceVersion < 2) {
        return VK_ERROR_INITIALIZATION_FAILED;
    }

    interface->loaderLayerInterfaceVersion = 2;
    interface->pfnGetInstanceProcAddr = get_instance_proc_addr;
    interface->pfnGetDeviceProcAddr = get_device_proc_addr;
    interface->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
