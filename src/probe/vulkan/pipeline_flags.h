// How a pipeline of any kind is asked to be made. Each `info` is its create info.
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <vulkan/vulkan_core.h>

// Wherever the program put them: in the create info, or in a structure in its chain.
uint64_t pipeline_flags(const void *info);

// In our shallow copy of a create info. False if memory ran out.
bool pipeline_set_flags(Arena *arena, void *info, uint64_t flags);

// The driver then ignores any code that comes with its stages.
bool pipeline_is_from_binaries(const void *info);
