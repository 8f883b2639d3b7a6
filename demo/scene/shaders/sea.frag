// Calm water: the reflection, bent by ripples and fading as the view steepens.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "world.glsl"
#include "noise.glsl"

layout(binding = 4) uniform sampler2D reflection;

layout(location = 0) in vec2 screen;
layout(location = 0) out vec4 radiance;

void main() {
    vec3 ray = ray_through(screen);
    float steepness = max(-ray.y, 0.001);
    vec2 surface = eye.xz + ray.xz * eye.y / steepness;

    float swell = noise(surface * vec2(0.7, 2.6) + vec2(0, 0.7 * time));
    float chop = noise(surface * vec2(2.1, 8) - vec2(0.5 * time, 0));
    float ripple = (swell + 0.5 * chop - 0.75) * smoothstep(0, 0.16, steepness);

    // Far away only the waves' near faces show, and they mirror a higher part of the sky.
    float lift = 0.1 * chop * (1 - smoothstep(0, 0.14, steepness));
    vec2 bend = ripple * vec2(0.008, 0.03) + vec2(0, lift);

    vec3 mirror = textureLod(reflection, screen + bend, 0).rgb;
    float fresnel = mix(0.62, 0.3, smoothstep(0, 0.2, steepness + 0.1 * ripple));
    radiance = vec4(mix(vec3(0.003, 0.012, 0.03), mirror, fresnel), 1);
}
