// Chooses between what the program binds and its twins.
#pragma once

#include "probe/vulkan/command_buffer.h"

uint64_t capture_choose_twin(CommandBuffer *buffer, uint64_t handle, bool shades_fragments);

// The pipeline or shader object to bind for one of the program's. `shades_fragments` says that it
// takes the place of the fragment shader, even if it has none.
static inline uint64_t capture_bind(CommandBuffer *buffer, uint64_t handle, bool shades_fragments) {
    bool rewrites = buffer->device->abilities.captures & (CAPTURE_HEATMAP | CAPTURE_SHADERS);
    return rewrites && buffer->recording ? capture_choose_twin(buffer, handle, shades_fragments)
                                         : handle;
}
