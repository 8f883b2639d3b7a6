// Commands and command buffers of our own. The caller keeps other threads from the pool and the
// queue.
#pragma once

#include "probe/vulkan/queue.h"

// A primary one, which goes with its pool. Null on failure.
VkCommandBuffer own_command_buffer(const Device *device, VkCommandPool pool);

// Puts the commands between a present and the semaphores that it waits for. On success `info`,
// which must be our own copy, waits for `signal` instead.
bool submit_before_present(const Queue *queue, VkCommandBuffer commands, VkFence fence,
                           const VkSemaphore *signal, VkPresentInfoKHR *info);

// These three are for any command buffer, the program's too.
void memory_barrier(const Device *device, VkCommandBuffer commands, VkPipelineStageFlags earlier,
                    VkPipelineStageFlags later);

// Orders all earlier commands and their writes before all later ones.
void full_barrier(const Device *device, VkCommandBuffer commands);

// The same, and before the host's reads once the submission is over.
void full_barrier_to_host(const Device *device, VkCommandBuffer commands);
