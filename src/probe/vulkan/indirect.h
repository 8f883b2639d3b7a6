// The arguments that the GPU really used for indirect commands, at --detail draws.
//
// They are copied into a buffer of the recording's right after the dispatch, or after the pass that
// holds the draw, before the program can change them. Each submission then copies that buffer out.
#pragma once

#include "probe/vulkan/command_buffer.h"

// Asks for the arguments of the open action.
void indirect_note(CommandBuffer *buffer, const IndirectSource *source);

// Records the copies that have been asked for. Due outside any pass.
void indirect_copy(CommandBuffer *buffer);

// Asks in a primary for what a secondary could not copy from inside its pass.
void indirect_inherit(CommandBuffer *buffer, const Recording *secondary);

// One command's arguments, as an execution left them.
typedef struct {
    const uint32_t *words;
    uint32_t stride; // in words
    uint32_t count;
    bool is_grid;
} IndirectArguments;

// `copies` is the execution's copy of the primary's buffer, and `number` counts the indirect
// commands of that execution. The count is 0 if they were not read.
IndirectArguments indirect_arguments(const Recording *primary, const void *copies, size_t number);
