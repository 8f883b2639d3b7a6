#version 460
#extension GL_GOOGLE_include_directive : require
#include "work.glsl"

layout(location = 0) out vec4 colour;

// The derivative would show if a quad's lanes were parted.
void main() {
    uvec2 pixel = uvec2(gl_FragCoord.xy); // EVERY
    uint value = two_loops(pixel.y * work.side + pixel.x);
    value += uint(abs(dFdxFine(float(value & 0xFFu))));
    if (pixel.x % 2u == 0u) {
        GRIND(value); // HALF
    }
    colour = unpackUnorm4x8(value);
}
