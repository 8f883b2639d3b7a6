// A column as the camera sees it, with the orbs' light gathered at each corner.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "world.glsl"
#include "column.glsl"

layout(location = 0) out vec3 point;
layout(location = 1) out vec4 local; // on the unit hexagon; depth below the top; shade
layout(location = 2) out vec3 glow;

vec3 gather_glow() {
    vec3 sum = vec3(0);
    for (int index = 0; index < ORB_COUNT; index++) {
        vec3 to_orb = orbs[index].centre - point;
        float falloff = 0.35 + dot(to_orb, to_orb);
        sum += orbs[index].colour * orbs[index].brightness / (falloff * sqrt(falloff));
    }
    return sum;
}

void main() {
    Column column = columns[gl_InstanceIndex];
    vec2 offset = corner_facing(gl_VertexIndex, eye.xz - column.top.xz);

    point = corner_point(column, gl_VertexIndex, offset);
    local = vec4(offset, column.top.y - point.y, column.shade);
    glow = gather_glow();
    gl_Position = project(point);
}
