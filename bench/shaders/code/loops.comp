#version 460
#extension GL_GOOGLE_include_directive : require
#include "work.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uint mixed(uint value) {
    GRIND(value); // CALLED
    return value;
}

void main() {
    uint index = gl_GlobalInvocationID.y * work.side + gl_GlobalInvocationID.x; // EVERY
    uint salt = mixed(index + 1u);
    uint value = two_loops(index);
    if (index % 2u == 0u) {
        GRIND(value); // HALF
    }
    if (work.side == 0u) {
        GRIND(value); // NEVER
    }
    work.results.values[index] = value + salt;
}
