// Adds the bloom, darkens the corners and fits the result to a display.
#version 450

layout(binding = 3) uniform sampler2D scene;
layout(binding = 4) uniform sampler2D bloom;

layout(location = 0) in vec2 screen;
layout(location = 0) out vec4 colour;

void main() {
    vec3 radiance = texelFetch(scene, ivec2(gl_FragCoord.xy), 0).rgb;
    radiance += 0.7 * textureLod(bloom, screen, 0).rgb;

    vec2 centred = screen - 0.5;
    radiance *= 1.35 - 1.2 * dot(centred, centred);

    // A film-like curve with a toe and a shoulder, then a gamma of 2.
    vec3 rising = radiance * (radiance + 0.12);
    colour = vec4(sqrt(rising / (rising + 0.42 * radiance + 0.2)), 1);
}
