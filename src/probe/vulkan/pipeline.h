// A VkPipeline or a VkShaderEXT. Constant once made.
#pragma once

#include "probe/vulkan/device.h"

typedef struct {
    Id id;
    uint64_t hash;
} Pipeline;

// 0 for a handle that we do not know.
Id pipeline_id(Device *device, uint64_t handle);
