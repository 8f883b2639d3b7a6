// The mock CUPTI's PC sampling. MOCK_CUPTI_SAMPLING is what enabling it answers.
//
// An instruction at offset 16 * N of any function comes from line N + 1 of kernel.cu, in the
// current directory.
#pragma once

#include "cupti/sampling_abi.h"
#include "probe/cuda/mock.h"

typedef enum {
    STALL_SELECTED = 5,
    STALL_MEMORY = 9,
} MockStall;

// It becomes the module that samples are of.
void mock_load_module(const char *cubin, size_t size);

// These are dropped unless sampling has been started.
void mock_sample(const char *function, uint64_t offset, MockStall stall, uint32_t count);
void mock_drop_samples(uint64_t count);
