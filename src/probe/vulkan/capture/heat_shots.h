// Copies the heatmap's planes after each pass, and leaves them empty for the next.
//
// A pass's sums stay in their planes until another pass may need those. The last pass of a primary
// command buffer thus leaves the copies to a command buffer of ours, which the program need not
// wait for.
#pragma once

#include "probe/vulkan/submission.h"

// Says that the pass has drawn with a plane.
void heat_use_plane(CommandBuffer *buffer, PlaneUse use);
void heat_inherit(CommandBuffer *buffer, const Recording *secondary);

// Due right after a pass has ended. The recording's shots must have room for each plane.
void shoot_planes(CommandBuffer *buffer);

// Records the copies of the shots that are still in their planes. Due outside any pass.
void heat_save_planes(CommandBuffer *buffer);

// The same for those that an execution has left, into the submission's own readbacks.
void heat_take_planes(Submission *submission, VkCommandBuffer commands, Execution *execution);

// Whether heat_clear_planes() is due before the recording runs in a captured frame.
bool heat_needs_clearing(const Recording *recording);
void heat_clear_planes(VkCommandBuffer commands, const Recording *recording);
