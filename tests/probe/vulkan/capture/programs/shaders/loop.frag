#version 450
#extension GL_GOOGLE_include_directive : require
#include "fragment.glsl"

void main() {
    colour = vec4(grind(gl_FragCoord.x / 128.0), 0, 0, 1);
}
