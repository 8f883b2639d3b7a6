// A glowing ball, whitest at its core.
#version 450

layout(location = 0) in vec2 offset;
layout(location = 1) in vec3 light;
layout(location = 0) out vec4 radiance;

void main() {
    float core = 1 - dot(offset, offset);
    if (core < 0) {
        discard;
    }
    radiance = vec4(light * (0.15 + core) + 0.8 * core * core, 1);
}
