#version 450
#extension GL_GOOGLE_include_directive : require
#include "hud.glsl"

layout(location = 0) in uvec4 vertex; // a HudVertex
layout(location = 0) out vec2 texel;
layout(location = 1) flat out vec4 colour;

void main() {
    gl_Position = vec4(vec2(vertex.xy) * scale - 1, 0, 1);
    texel = vec2(vertex.z % ATLAS_SIDE, vertex.w);
    colour = colours[vertex.z / ATLAS_SIDE % 16];
}
