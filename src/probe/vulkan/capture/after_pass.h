// What a captured recording adds to a command buffer after each pass: copies of the targets and of
// the heatmap's sums.
#pragma once

#include "probe/vulkan/command_buffer.h"
#include "probe/vulkan/targets.h"

// Due when a pass, or a part of one, begins.
void capture_begin_pass(CommandBuffer *buffer, const Targets *targets, VkRect2D area);

// Due right after it has ended, unless it is suspended. Returns how many shots it added.
uint32_t capture_end_pass(CommandBuffer *buffer);

// Takes a secondary's shots, planes and gauges in among those of the buffer that executes it.
void capture_inherit(CommandBuffer *buffer, const Recording *secondary);
