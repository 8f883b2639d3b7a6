#version 450
#extension GL_GOOGLE_include_directive : require
#include "fragment.glsl"

void main() {
    colour = vec4(pattern().rgb, is_in_upper_half() ? 0 : 1);
}
