// Shader code on its way into the trace, alike for every API. Safe from any thread.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The code's hash. The code itself goes into the trace, as a blob, in runs that time single draws
// or may look inside shaders.
uint64_t intern_code(const void *code, size_t size);
