// Copies the heatmap's planes after each pass, and leaves them empty for the next.
#pragma once

#include "probe/vulkan/command_buffer.h"

// Says that the pass has drawn with a plane.
void heat_use_plane(CommandBuffer *buffer, PlaneUse use);
void heat_inherit(CommandBuffer *buffer, const Recording *secondary);

// Due right after a pass has ended. The recording's shots must have room for each plane.
void shoot_planes(CommandBuffer *buffer);

// Whether heat_clear_planes() is due before the recording runs.
bool heat_needs_clearing(const Recording *recording);
void heat_clear_planes(VkCommandBuffer commands, const Recording *recording);
