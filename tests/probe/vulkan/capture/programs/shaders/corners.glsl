// The vertices of a stroke.
#include "stroke.glsl"

vec4 place_corner() {
    const vec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    vec2 corner = corners[gl_VertexIndex];
    vec2 place = vec2(mix(stroke.left, stroke.right, corner.x), corner.y);
    return vec4(place * 2.0 - 1.0, stroke.depth + stroke.slope * corner.y, 1);
}
