#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_ray_tracing : require
#include "work.glsl"

layout(location = 0) rayPayloadInEXT uint value;

void main() {
    value = two_loops(value + gl_InstanceID);
}
