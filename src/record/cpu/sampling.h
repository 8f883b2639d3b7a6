// --cpu: the companion that writes when the program's threads ran and waited, and in which
// functions. Where the kernel forbids that, it says so and the recording goes on.
#pragma once

#include "record/companion.h"

typedef struct {
    int64_t period_ns;
} CpuOptions;

// Its settings are CpuOptions.
extern const Companion cpu_companion;
