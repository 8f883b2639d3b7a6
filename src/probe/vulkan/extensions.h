// The device extensions that a driver has, and those that the program is told of besides. Safe from
// any thread.
#pragma once

#include "base/arena.h"
#include "probe/vulkan/instance.h"

typedef struct {
    VkExtensionProperties *items; // with room for those that we offer
    uint32_t count;
} Supported;

// The driver's own. Empty on failure.
Supported list_supported_extensions(Arena *arena, const Instance *instance,
                                    VkPhysicalDevice physical);

bool is_supported(Supported supported, const char *name);
