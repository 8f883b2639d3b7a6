// Passes as they are recorded: render pass instances and dynamic rendering.
#pragma once

#include "probe/vulkan/command_buffer.h"

// Puts a secondary inside the pass that it continues.
void pass_inherit(CommandBuffer *buffer, const VkCommandBufferInheritanceInfo *inheritance);
