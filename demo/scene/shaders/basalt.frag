// Wet stone under the sky, the low sun and the orbs. Each turn takes one shadow sample.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "world.glsl"

layout(binding = 2) uniform sampler2DShadow shadows;

layout(location = 0) in vec3 point;
layout(location = 1) in vec4 local;
layout(location = 2) in vec3 glow;
layout(location = 0) out vec4 radiance;

// Of the three pairs of sides, the normal of the nearest side.
vec2 nearest_side(vec2 offset) {
    vec2 slanted = vec2(0.5, 0.866) * sign(offset);
    return abs(offset.x) > dot(offset, slanted) ? vec2(sign(offset.x), 0) : slanted;
}

// Samples a disc along a golden-angle spiral.
float sun_visibility(vec3 surface) {
    const mat2 golden_turn = mat2(-0.7374, 0.6755, -0.6755, -0.7374);
    vec3 mapped = project_from_sun(surface);
    vec2 spoke = vec2(0.003, 0);
    float lit = 0;

    for (int turn = 0; turn < turns; turn++) {
        vec2 offset = spoke * sqrt((turn + 0.5) / turns);
        lit += textureLod(shadows, vec3(mapped.xy + offset, mapped.z), 0);
        spoke = golden_turn * spoke;
    }
    return lit / turns;
}

void main() {
    vec2 side = nearest_side(local.xy);
    float rim = smoothstep(0.68, 0.866, dot(local.xy, side));
    float drop = smoothstep(0, 0.05, local.z);
    float tilt = 0.5 * (rim + drop);
    vec3 normal = normalize(vec3(side.x * tilt, 1 - tilt, side.y * tilt));

    vec3 view = normalize(point - eye);
    float grazing = 1 - abs(dot(normal, view));
    float gleam = max(dot(reflect(view, normal), TO_SUN), 0);
    gleam *= gleam * gleam;

    float openness = mix(1, 0.45, smoothstep(0, 0.7, local.z));
    vec3 sky = mix(vec3(0.05, 0.05, 0.13) + vec3(0.07, 0.02, 0) * normal.x, vec3(0.16, 0.15, 0.36),
                   normal.y);
    float sunlit = sun_visibility(point + normal * 0.07);
    vec3 sun = SUNLIGHT * sunlit * (7 * max(dot(normal, TO_SUN), 0) + 2.5 * gleam * grazing);
    vec3 lamps = glow * mix(0.012, 0.06, normal.y);

    float albedo = 0.2 + 0.16 * local.w;
    radiance = vec4(albedo * ((sky + lamps) * openness + sun), 1);
}
