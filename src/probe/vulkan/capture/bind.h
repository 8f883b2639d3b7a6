// Chooses between what the program binds and its twins.
#pragma once

#include "probe/vulkan/capture/hazards.h"
#include "probe/vulkan/command_buffer.h"

// For HOOK_IF, on the dynamic state that the choice of a twin or a heatmap depends on.
bool captures_follow_state(const Control *control);

uint64_t capture_choose_twin(CommandBuffer *buffer, uint64_t handle, VkShaderStageFlags stages);

// The pipeline or shader object to bind for one of the program's. It takes the place of those
// stages, even of any that it lacks.
static inline uint64_t capture_bind(CommandBuffer *buffer, uint64_t handle,
                                    VkShaderStageFlags stages) {
    bool rewrites = buffer->captures & (CAPTURE_HEATMAP | CAPTURE_SHADERS);
    return rewrites && stages ? capture_choose_twin(buffer, handle, stages) : handle;
}

// Says that those stages no longer have what was bound.
void capture_forget_twins(CommandBuffer *buffer, VkShaderStageFlags stages);

// Generated commands name the pipeline or the shaders that are bound, so they go between these.
void capture_bind_originals(CommandBuffer *buffer);
void capture_bind_twins(CommandBuffer *buffer);

// Binds the other twin, if the state that was set since asks for it. Due while there is a choice.
void capture_before_draw(CommandBuffer *buffer);

// A ray tracing pipeline is bound as it is: see capture/rays.c.
void capture_note_rays(CommandBuffer *buffer, VkPipeline handle);

// Says that the recording runs the pipeline's twin for profiles.
void capture_use_gauges(CommandBuffer *buffer, const Pipeline *pipeline);
