#version 460
#extension GL_GOOGLE_include_directive : require
#include "work.glsl"

// Triangles after the first have no area. The value keeps the loops from being dropped.
void main() {
    vec2 corner = vec2(gl_VertexIndex == 1, gl_VertexIndex == 2);
    gl_Position = vec4(corner * 4.0 - 1.0, float(two_loops(gl_VertexIndex) & 1u) / 2.0, 1);
}
