// A VkCommandPool, which owns its CommandBuffers. Used by one thread at a time, as in Vulkan.
#pragma once

#include "probe/vulkan/command_buffer.h"

struct CommandPool {
    uint32_t family;
    Timing timing;
    bool has_graphics; // and is timed
    CommandBuffer *newest;

    // The frames, in a row, in which its buffers were freed after being used just once.
    int64_t disposable_frames;
    int64_t last_disposal;
};

// Frees a CommandPool and its buffers.
void command_pool_free(void *pool);

// Whether the program has shown that it takes new buffers from this pool for every frame.
bool command_pool_is_disposable(const CommandPool *pool);
