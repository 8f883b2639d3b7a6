#include "stroke.glsl"

layout(location = 0) out vec4 colour;

vec4 pattern() {
    return vec4(gl_FragCoord.xy / 128.0, float(stroke.seed) / 8.0, 1);
}

bool is_in_upper_half() {
    return gl_FragCoord.y < 16.0;
}

float grind(float value) {
    for (uint turn = 0u; turn < stroke.turns; turn++) {
        value = fract(value * 1.7 + 0.3);
    }
    return value;
}
