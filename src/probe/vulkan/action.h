// What the hook of every action command does around the next layer's call.
#pragma once

#include "probe/vulkan/command_buffer.h"

// `command` must be a string literal. While the action is open, `buffer->action` is its entry, or
// NULL if this detail level does not list it.
void action_begin(CommandBuffer *buffer, EventKind kind, const char *command);
void action_end(CommandBuffer *buffer);

// Gives the open action its size: bytes for a copy, else vertices, indices or groups.
static inline void action_measure(CommandBuffer *buffer, uint64_t amount, uint32_t instances) {
    if (buffer->action) {
        buffer->action->amount = amount;
        buffer->action->instances = instances;
    }
}

// Lists one draw of the multi-draw that has just ended.
void action_add_part(CommandBuffer *buffer, uint32_t elements, uint32_t instances);
