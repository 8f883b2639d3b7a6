#version 450
#extension GL_GOOGLE_include_directive : require
#include "fragment.glsl"

layout(early_fragment_tests) in;

void main() {
    if (is_in_upper_half()) {
        discard;
    }
    colour = pattern();
}
