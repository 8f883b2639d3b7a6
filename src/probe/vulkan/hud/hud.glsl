// A HudInks of overlay.h.
layout(std430, binding = 0) readonly buffer Inks {
    vec4 colours[16];
    uint atlas[];
};

// A HudConstants of pipeline.h.
layout(push_constant) uniform Constants {
    vec2 scale;
    float bend;
};

const uint ATLAS_SIDE = 512;
