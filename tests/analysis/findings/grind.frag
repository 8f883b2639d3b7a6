#version 450

layout(push_constant) uniform Work { int rounds; };
layout(location = 0) out vec4 colour;

void main() {
    colour = gl_FragCoord;
    for (int round = 0; round < rounds; round++) {
        colour = sin(colour.yzwx) + 1;
    }
}
