// Whose code a frame is, as told by its module, file and function.
#pragma once

#include "record/symbols_file.h"

// Loaders and layers only pass a call on, so their frames are left out of stacks.
bool is_loader(const char *module);

// Allocators, API wrappers and translation layers make objects on the program's behalf. Their
// frames are kept, and reports show the first frame beyond them.
bool is_internal(const char *module, const SourcePlace *place);

// A library of the system's or a driver's, or a layer, as against one that came with the program.
bool is_system(const char *module);
