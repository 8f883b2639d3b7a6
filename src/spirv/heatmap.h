// Rewrites a fragment shader to add its running time, by the shader clock, to its screen tile.
// Words in and words out. Safe from any thread.
//
// The shader loads a 64-bit address from `plane_pointer`. At that address lie `tiles_per_side`
// rows of as many TileSums. It needs shaderSubgroupClock, bufferDeviceAddress and
// fragmentStoresAndAtomics, and no descriptor.
#pragma once

#include "spirv/module.h"

typedef struct {
    uint32_t ticks_low;
    uint32_t ticks_high;
    uint32_t fragments;
    uint32_t unused;
} TileSum;

typedef struct {
    const char *entry;
    uint64_t plane_pointer;
    uint32_t tile_size;
    uint32_t tiles_per_side;

    // A shader that writes memory loses early depth tests, unless it asks for them. That is done
    // for it where the shader allows, and where this says that the pipeline does too.
    bool may_test_early;
} HeatmapOptions;

// Returns NULL, or else why the shader cannot be rewritten. The caller frees `output` either way.
const char *spirv_add_heatmap(const uint32_t *words, size_t count, const HeatmapOptions *options,
                              Words *output);
