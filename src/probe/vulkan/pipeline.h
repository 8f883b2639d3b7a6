// A VkPipeline or a VkShaderEXT. Constant once made, but for the pairs of its groups.
#pragma once

#include "probe/vulkan/capture/twin.h"
#include "probe/vulkan/pipeline_state.h"

typedef struct Pipeline {
    Device *device;
    Id id;
    uint64_t hash;
    Twins twins;
    bool is_library;
    PipelineState library_state[]; // one if it is a graphics library
} Pipeline;

// 0 for a handle that we do not know.
Id pipeline_id(Device *device, uint64_t handle);

// Frees a Pipeline, which may be NULL, and destroys its twins.
void pipeline_free(void *pipeline);
