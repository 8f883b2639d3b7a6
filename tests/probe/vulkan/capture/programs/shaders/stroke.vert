#version 450
#extension GL_GOOGLE_include_directive : require
#include "stroke.glsl"

void main() {
    const vec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    vec2 corner = corners[gl_VertexIndex];
    vec2 place = vec2(mix(stroke.left, stroke.right, corner.x), corner.y);
    gl_Position = vec4(place * 2.0 - 1.0, stroke.depth + stroke.slope * corner.y, 1);
}
