#version 450

// One of four vertical bands, chosen by the instance.
void main() {
    const vec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    vec2 corner = corners[gl_VertexIndex];
    gl_Position = vec4((corner.x + gl_InstanceIndex) / 2.0 - 1.0, corner.y * 2.0 - 1.0, 0, 1);
}
