// A column as the sun sees it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "world.glsl"
#include "column.glsl"

void main() {
    vec2 offset = corner_facing(gl_VertexIndex, TO_SUN.xz);
    vec3 mapped = project_from_sun(corner_point(columns[gl_InstanceIndex], gl_VertexIndex, offset));
    gl_Position = vec4(mapped.xy * 2 - 1, mapped.z, 1);
}
