#version 450
#extension GL_GOOGLE_include_directive : require
#include "fragment.glsl"

#define SET(number, name) layout(set = number, binding = 0) uniform Set##name { float name; }
SET(0, a);
SET(1, b);
SET(2, c);
SET(3, d);
SET(4, e);
SET(5, f);
SET(6, g);
SET(7, h);

void main() {
    colour = vec4(grind(gl_FragCoord.x / 128.0), a + b + c + d + e + f + g + h, 0, 1);
}
