// One triangle over all that is below the horizon, just in front of the backdrop.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "world.glsl"

layout(location = 0) out vec2 screen;

void main() {
    screen = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2 + vec2(0, 0.5 + HORIZON / 2);
    gl_Position = vec4(screen * 2 - 1, 0.999, 1);
}
