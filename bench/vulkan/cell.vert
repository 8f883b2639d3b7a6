// A triangle in one cell of a grid of 100 by 100.
#version 450

layout(push_constant) uniform Draw {
    uint cell;
    uint turns;
};

void main() {
    vec2 corner = vec2(cell % 100 + (gl_VertexIndex & 1), cell / 100 % 100 + (gl_VertexIndex >> 1));
    gl_Position = vec4(corner / 50 - 1, 0, 1);
}
