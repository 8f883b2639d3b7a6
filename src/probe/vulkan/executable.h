// What the driver compiled a pipeline to, from VK_KHR_pipeline_executable_properties.
// Safe from any thread.
#pragma once

#include "probe/vulkan/device.h"

// An array of pipeline create infos of any kind, or a copy in `arena` that asks the driver to keep
// statistics and listings. The arena must be empty, and stays so unless there is a copy.
const void *ask_for_executables(Arena *arena, const Device *device, const void *infos,
                                uint32_t count, size_t info_size);

// Publishes what the driver kept of the pipelines that we know among these, and frees the arena.
void end_executables(Arena *arena, Device *device, const VkPipeline *created, uint32_t count);
