// One triangle over the whole target, behind everything else.
#version 450

layout(location = 0) out vec2 screen;

void main() {
    screen = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2;
    gl_Position = vec4(screen * 2 - 1, 1, 1);
}
