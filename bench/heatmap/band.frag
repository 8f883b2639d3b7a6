#version 450

layout(push_constant) uniform Band {
    uint turns;
};
layout(location = 0) out vec4 colour;

void main() {
    float value = gl_FragCoord.x * gl_FragCoord.y / 4096.0;
    for (uint turn = 0u; turn < turns; turn++) {
        value = fract(value * 1.7 + 0.3);
    }
    colour = vec4(value);
}
