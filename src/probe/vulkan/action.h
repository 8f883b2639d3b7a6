// What the hook of every action command does around the next layer's call.
#pragma once

#include "probe/vulkan/command_buffer.h"

// `command` must be a string literal. While the action is open, `buffer->action` is its entry, or
// NULL if this detail level does not list it.
void action_begin(CommandBuffer *buffer, EventKind kind, const char *command);
void action_end(CommandBuffer *buffer);
