// As in brush.h.
layout(push_constant) uniform Stroke {
    float left;
    float right;
    float depth;
    float slope;
    uint seed;
    uint turns;
    uvec2 counter;
} stroke;
