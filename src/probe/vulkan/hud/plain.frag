#version 450

layout(location = 1) flat in vec4 colour;
layout(location = 0) out vec4 blended;

void main() {
    blended = colour;
}
