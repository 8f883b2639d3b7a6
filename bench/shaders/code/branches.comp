#version 460
#extension GL_GOOGLE_include_directive : require
#include "work.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// About half of the lanes take each of the 64 branches.
#define CHOOSE(x) if (x % 2u == 0u) { STIR_WELL(x); } STIR(x)
#define FOUR(step) step; step; step; step

void main() {
    uint index = gl_GlobalInvocationID.y * work.side + gl_GlobalInvocationID.x;
    uint value = index;
    FOUR(FOUR(FOUR(CHOOSE(value))));
    work.results.values[index] = two_loops(value);
}
