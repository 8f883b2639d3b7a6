// pNext chains. The program's structures are never written: a change is made in copies.
#pragma once

#include "base/arena.h"
#include "probe/vulkan/registry.h"

// The first structure of that type after `root`, or NULL.
const void *chain_find(const void *root, VkStructureType type);

// Relinks `root`, which must be our own copy, through copies of its chain up to the structure of
// that type, and returns that one's copy. NULL if it is absent, or a copy could not be made.
void *chain_edit(Arena *arena, void *root, VkStructureType type);

// The same, to take the structure out.
void chain_remove(Arena *arena, void *root, VkStructureType type);

// Adds a zeroed structure at the front, and returns it. NULL if memory ran out.
void *chain_add(Arena *arena, void *root, VkStructureType type);
