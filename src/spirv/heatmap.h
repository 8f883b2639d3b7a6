// Rewrites a fragment shader to add its running time, by the shader clock, to its screen tile.
// Words in and words out. Safe from any thread.
//
// The shader loads the address of a plane of sums from `plane_pointer`. It needs
// shaderSubgroupClock, bufferDeviceAddress and fragmentStoresAndAtomics, and no descriptor.
#pragma once

#include "spirv/weaver.h"

// A plane is a square of these, in rows from the top. One more column and one more row take all
// that lies beyond.
typedef struct {
    uint32_t time; // in units that grow with the tile, so that it has room
    uint32_t fragments;
} TileSum;

static inline uint32_t plane_pitch(uint32_t plane_tiles) {
    return plane_tiles + 1;
}

static inline int time_unit_bits(uint32_t tile_size) {
    return 31 - __builtin_clz(tile_size);
}

static inline int64_t tile_ticks(const TileSum *sum, uint32_t tile_size) {
    return (int64_t)sum->time << time_unit_bits(tile_size);
}

typedef struct {
    uint64_t plane_pointer;
    uint32_t tile_size;
    uint32_t plane_tiles; // along a side

    // A cheaper form. It needs subgroups of 32 lanes at most, VK_NV_shader_subgroup_partitioned,
    // shaderInt64 and shaderBufferInt64Atomics.
    bool partitions;
} HeatmapOptions;

Rewritten spirv_add_heatmap(const ShaderSource *source, const HeatmapOptions *options);
