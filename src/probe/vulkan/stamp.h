// Where timestamps go in a command buffer.
//
// Stamps are taken at the bottom of the pipe, so each marks the end of all work before it, and one
// serves as the end of an action and the start of the next. Nothing is written until the first
// piece of work, because until then the buffer may turn out to resume a suspended pass.
#pragma once

#include "probe/vulkan/command_buffer.h"

// Due before any work. The first call marks the buffer's start.
void stamp_open(CommandBuffer *buffer);

// A stamp for this point, written if need be. NO_STAMP where none is allowed.
Stamp stamp_here(CommandBuffer *buffer);

// Makes it safe on lavapipe for a stamp to flush the work so far. Due as a pass has begun.
void stamp_keep_scene(CommandBuffer *buffer);

// Whichever stamp comes next, for a point that needs none of its own.
static inline Stamp stamp_next(const CommandBuffer *buffer) {
    return buffer->recording ? buffer->recording->stamp_count : NO_STAMP;
}

// Due after any work.
static inline void stamp_expire(CommandBuffer *buffer) {
    buffer->current_stamp = NO_STAMP;
}
