// A VkInstance. Constant once made, apart from its maps.
#pragma once

#include "probe/core/handles.h"
#include "vulkan_tables.h"

typedef struct {
    VkInstance handle;
    uint32_t api_version; // the one that the program asked for, or that capture needs
    bool has_debug_utils;
    HandleMap surfaces; // Surface, made with its first swapchain
    InstanceDispatch next;
} Instance;

// The loader gives an object the dispatch table of the instance or device that it belongs to.
static inline uint64_t dispatch_key(const void *dispatchable) {
    return (uintptr_t) * (void *const *)dispatchable;
}

// For a VkInstance or a VkPhysicalDevice.
Instance *instance_of(const void *dispatchable);
