// Instance N covers the Nth quarter of the target, from the top.
#version 450

const vec2 corners[6] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};

void main() {
    vec2 corner = corners[gl_VertexIndex];
    gl_Position = vec4(corner.x * 2 - 1, (corner.y + gl_InstanceIndex) / 2 - 1, 0, 1);
}
