// Rewrites a fragment shader to add its running time, by the shader clock, to its screen tile.
// Words in and words out. Safe from any thread.
//
// The shader loads the address of a plane from `plane_pointer`, and adds nothing if that is null.
// It needs shaderSubgroupClock, bufferDeviceAddress and fragmentStoresAndAtomics, and no
// descriptor.
#pragma once

#include "spirv/weaver.h"

// Ticks are summed in two parts, so that no addition has to wait for a carry.
typedef struct {
    uint32_t fine_ticks;
    uint32_t coarse_ticks;
    uint32_t fragments;
    uint32_t unused;
} TileSum;

enum {
    FINE_TICK_BITS = 10
};

static inline int64_t tile_ticks(const TileSum *sum) {
    return ((int64_t)sum->coarse_ticks << FINE_TICK_BITS) + sum->fine_ticks;
}

// A plane is square, and lies in memory as upright strips, each in rows from the top. A pass of
// the usual size then fills a part of the first strip without gaps.
enum {
    PLANE_STRIPS = 2
};

typedef struct {
    uint64_t plane_pointer;
    uint32_t tile_size;
    uint32_t strip_tiles; // across one strip
} HeatmapOptions;

Rewritten spirv_add_heatmap(const ShaderSource *source, const HeatmapOptions *options);
