// The native code of CUDA kernels, by NVIDIA's nvdisasm where that is installed.
#pragma once

#include "base/error.h"
#include "listing/listing.h"

// One kernel of a module, with the functions that were compiled into it.
bool list_sass(Arena *arena, const void *cubin, size_t size, const char *kernel, Listing *listing,
               Error *error);

// The class of the instruction on such a line, in the words of `shader_instruction.class`.
const char *sass_class(const char *line);
