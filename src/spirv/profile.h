// Rewrites a shader of any stage to count the executions of each stretch of its code, to time them
// in a sample of its waves, and to log when waves start and end. Safe from any thread.
//
// It needs shaderSubgroupClock, bufferDeviceAddress and stores and atomics in its stage, and no
// descriptor. spirv/outline.h gives each stretch its slot in spirv/profile_memory.h.
#pragma once

#include "spirv/profile_memory.h"
#include "spirv/weaver.h"

typedef struct {
    uint64_t switch_address; // of a word; while it is 0, the shader touches nothing else
    uint64_t places_address;
    uint32_t number;         // names the shader in the wave log
    bool logs_waves;         // needs shaderDeviceClock
    bool adds_wide;          // a cheaper form; needs shaderInt64 and shaderBufferInt64Atomics
    uint32_t most_stretches; // a shader with more is refused; 0 for no limit
} ProfileOptions;

// Gives the number of slots that its shards have.
Rewritten spirv_add_profile(const ShaderSource *source, const ProfileOptions *options,
                            uint32_t *slots);
