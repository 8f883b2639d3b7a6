// Costs time in proportion to `loops`.
#version 450

layout(push_constant) uniform Cost { uint loops; };
layout(location = 0) out vec4 colour;

void main() {
    float value = gl_FragCoord.x * 0.37 + gl_FragCoord.y * 0.11;
    for (uint turn = 0; turn < loops; turn++) {
        value = sin(value * 1.7 + gl_FragCoord.x);
    }
    colour = vec4(fract(value), fract(value * 7), 0.5, 1);
}
