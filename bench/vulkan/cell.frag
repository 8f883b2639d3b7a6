// Costs in proportion to `turns`.
#version 450

layout(push_constant) uniform Draw {
    uint cell;
    uint turns;
};

layout(location = 0) out vec4 colour;

void main() {
    float shade = gl_FragCoord.x;
    for (uint turn = 0; turn < turns; turn++) {
        shade = sin(shade + gl_FragCoord.y);
    }
    colour = vec4(shade);
}
