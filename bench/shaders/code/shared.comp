#version 460
#extension GL_GOOGLE_include_directive : require
#include "work.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

shared uint values[64];

// Each turn takes a value from another wave of the group.
void main() {
    uint index = gl_GlobalInvocationID.y * work.side + gl_GlobalInvocationID.x;
    uint value = index;
    for (uint turn = 0u; turn < work.turns; turn++) {
        values[gl_LocalInvocationIndex] = value;
        barrier(); // BARRIER
        value += values[63u - gl_LocalInvocationIndex];
        GRIND(value);
        barrier();
    }
    work.results.values[index] = value;
}
