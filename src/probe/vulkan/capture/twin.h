// A graphics pipeline's twin, whose fragment shader is rewritten for the heatmap. It is made with
// the pipeline, while the create info is at hand, and bound in captured frames only.
#pragma once

#include "probe/vulkan/device.h"

typedef struct {
    VkPipeline handle; // null if it has none
    uint32_t slot;     // see capture/planes.h
} Twin;

// Says in a notice why a pipeline with a fragment shader gets none. `hash` is the pipeline's.
Twin twin_create(Device *device, const VkGraphicsPipelineCreateInfo *info, uint64_t hash);

// For a module that the program makes: keeps its code, if the heatmap may need it.
void twin_keep_code(Device *device, VkShaderModule module, const VkShaderModuleCreateInfo *info);
