#version 450
#extension GL_GOOGLE_include_directive : require
#include "fragment.glsl"

void main() {
    gl_FragDepth = is_in_upper_half() ? 0.9 : 0.1;
    colour = pattern();
}
