// Blurs in one direction. Each turn takes one sample.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "world.glsl"
#include "filter.glsl"

const float REACH = 0.06; // of the picture's height

vec3 filtered(vec2 screen, vec2 pixel_size) {
    vec2 reach = direction * REACH * vec2(1 / aspect, 1);
    vec4 sum = vec4(0);

    for (int turn = 0; turn < turns; turn++) {
        float along = (2 * turn + 1.0) / turns - 1;
        float weight = exp(-4 * along * along);
        sum += weight * vec4(textureLod(source, screen + along * reach, 0).rgb, 1);
    }
    return sum.rgb / sum.a;
}
