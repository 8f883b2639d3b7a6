// The evening sky, finest at the horizon. Each turn samples one height in a layer of cloud.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "world.glsl"
#include "noise.glsl"

layout(location = 0) in vec2 screen;
layout(location = 0) out vec4 radiance;

// A little lower than its light comes from, so that some of that reaches the columns' tops.
const vec3 SETTING_SUN = normalize(vec3(TO_SUN.x, 0.012, TO_SUN.z));

vec3 clear_sky(vec3 ray, float glare) {
    vec3 colour = mix(vec3(0.06, 0.045, 0.18), vec3(0.008, 0.02, 0.08), smoothstep(0.08, 0.4, ray.y));
    colour = mix(colour, vec3(0.62, 0.16, 0.17), exp(-13 * ray.y));
    return colour + SUNLIGHT * glare * (0.12 + 1.5 * exp(-11 * ray.y));
}

float cloud_density(vec2 ground) {
    float billows = 0.65 * noise(ground) + 0.35 * noise(ground * 2.9 + 7);
    return max(billows - 0.52, 0);
}

void main() {
    float slope = screen.y * screen.y * SKY_SLOPE;
    vec3 ray = normalize(vec3(ray_through(screen).x, slope, 1));
    float from_sun = distance(ray, SETTING_SUN);
    float glare = exp(-4.5 * from_sun);
    vec3 beyond = clear_sky(ray, glare) + SUNLIGHT * 5 * (1 - smoothstep(0.024, 0.03, from_sun));

    vec3 underside = vec3(0.55, 0.13, 0.2) * exp(-3.5 * ray.y) + 2.2 * SUNLIGHT * glare;
    vec3 crown = vec3(0.04, 0.03, 0.1);
    vec2 reach = ray.xz / (ray.y + 0.05) * vec2(1.2, 2.1);
    float thickness = 16.0 / turns * smoothstep(0.02, 0.16, ray.y);

    vec3 colour = vec3(0);
    float clearness = 1;
    for (int turn = 0; turn < turns; turn++) {
        float height = (turn + 0.5) / turns;
        float density = cloud_density(reach * (1 + 0.14 * height) + vec2(0.1 * time + 3, 0));
        float cover = min(density * thickness, 1);
        colour += clearness * cover * mix(underside, crown, height);
        clearness *= 1 - cover;
    }
    radiance = vec4(colour + clearness * beyond, 1);
}
