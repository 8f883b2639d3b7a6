#version 450
#extension GL_GOOGLE_include_directive : require
#include "corners.glsl"

layout(location = 0, xfb_buffer = 0, xfb_offset = 0) out vec4 fed_back;

void main() {
    gl_Position = fed_back = place_corner();
}
