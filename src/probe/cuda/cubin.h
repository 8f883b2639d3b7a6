// Reads what the probe needs of a CUDA module's ELF image, which may hold anything. Safe from any
// thread.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *bytes; // aligned as malloc() aligns
    size_t size;
} Cubin;

// Its strings lie in the image.
typedef struct {
    const char *name;
    const char *entry;  // the kernel whose code holds it; its own name for a kernel
    uint64_t offset;    // in that code
    uint32_t registers; // 0 if the image does not say
} CubinFunction;

// The functions that have code, for the caller to free. NULL if there are none.
CubinFunction *cubin_functions(Cubin cubin, size_t *count);

// Whether it was compiled with -lineinfo or -G.
bool cubin_has_lines(Cubin cubin);
