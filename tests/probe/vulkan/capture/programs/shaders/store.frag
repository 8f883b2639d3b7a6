#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#include "fragment.glsl"

layout(buffer_reference) buffer Counter {
    uint count;
};

void main() {
    atomicAdd(Counter(stroke.counter).count, 1u);
    colour = pattern();
}
