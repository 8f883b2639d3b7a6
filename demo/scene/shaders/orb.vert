// A triangle around an orb's outline.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "world.glsl"

layout(location = 0) out vec2 offset; // from the centre, in radii
layout(location = 1) out vec3 light;

void main() {
    Orb orb = orbs[gl_InstanceIndex];
    float angle = gl_VertexIndex * 2 * PI / 3;

    offset = 2 * vec2(sin(angle), cos(angle));
    light = orb.colour * orb.brightness;
    gl_Position = project(orb.centre + vec3(offset * orb.radius, 0));
}
