#version 450
#extension GL_GOOGLE_include_directive : require
#include "corners.glsl"

void main() {
    gl_Position = place_corner();
}
