// The sky behind everything, mirrored below the horizon.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "world.glsl"

layout(binding = 3) uniform sampler2D sky;

layout(location = 0) in vec2 screen;
layout(location = 0) out vec4 radiance;

void main() {
    float slope = abs(ray_through(screen).y);
    radiance = textureLod(sky, vec2(screen.x, sqrt(slope / SKY_SLOPE)), 0);
}
