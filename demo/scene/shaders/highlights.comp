// Shrinks the scene, and keeps what is bright enough to bloom.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "filter.glsl"

vec3 filtered(vec2 screen, vec2 pixel_size) {
    vec3 mean = (textureLod(source, screen - pixel_size / 4, 0).rgb +
                 textureLod(source, screen + pixel_size / 4, 0).rgb) / 2;
    return mean * smoothstep(0.5, 2, max(mean.r, mean.b));
}
