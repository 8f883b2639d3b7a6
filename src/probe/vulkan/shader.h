// Shader code, known by the hash of its content. Safe from any thread.
#pragma once

#include "probe/vulkan/device.h"

typedef struct {
    char text[64];
} StageName;

// CLOSEST_HIT_KHR is "closest_hit".
StageName shader_stage_name(VkShaderStageFlagBits stage);

typedef struct {
    VkShaderStageFlagBits stage;
    uint64_t code; // its hash; 0 if the program gave only a module identifier
    const char *entry;
    const VkSpecializationInfo *specialization;
} Shader;

Shader shader_of_stage(Device *device, const VkPipelineShaderStageCreateInfo *stage);

// Publishes the shader as part of a pipeline, and folds it into that pipeline's hash.
void shader_add_to(PipelineRow *pipeline, const Shader *shader);

// A module of ours, which the caller destroys. Null on failure.
VkShaderModule own_shader_module(const Device *device, const void *code, size_t size);
