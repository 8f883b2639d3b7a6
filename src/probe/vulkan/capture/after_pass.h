// What a captured recording adds to a command buffer: twins for its pipelines, and after each pass
// copies of the targets and of the heatmap's sums.
#pragma once

#include "probe/vulkan/pipeline.h"
#include "probe/vulkan/targets.h"

// The pipeline to bind for a graphics pipeline of the program's.
VkPipeline capture_bind(CommandBuffer *buffer, VkPipeline handle);

// Says that the pass has drawn with a plane.
void capture_use_plane(CommandBuffer *buffer, PlaneUse use);

// Due when a pass, or a part of one, begins.
void capture_begin_pass(CommandBuffer *buffer, const Targets *targets, VkRect2D area);

// Due right after it has ended, unless it is suspended. Returns how many shots it added.
uint32_t capture_end_pass(CommandBuffer *buffer);

// Records the clearing of the planes that a recording uses, which is due before it runs.
void capture_clear_planes(VkCommandBuffer commands, const Recording *recording);
