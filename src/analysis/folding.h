// Names with their numbers folded, so that "tile 12" and "tile 0x1f" are both "tile #".
#pragma once

#include "base/arena.h"

// Longer names are cut.
typedef struct {
    char text[256];
} FoldedName;

// Empty for NULL.
void fold_name(const char *name, FoldedName *folded);

// The same, of any length.
const char *folded_copy(Arena *arena, const char *name);
