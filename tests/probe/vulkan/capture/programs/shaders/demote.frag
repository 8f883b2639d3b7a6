#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_demote_to_helper_invocation : require
#include "fragment.glsl"

void main() {
    if (is_in_upper_half()) {
        demote;
    }
    colour = pattern();
}
