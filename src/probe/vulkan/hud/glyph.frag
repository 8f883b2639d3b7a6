#version 450
#extension GL_GOOGLE_include_directive : require
#include "hud.glsl"

layout(location = 0) in vec2 texel;
layout(location = 1) flat in vec4 colour;
layout(location = 0) out vec4 blended;

void main() {
    uvec2 place = uvec2(texel) % ATLAS_SIDE;
    uint index = place.y * ATLAS_SIDE + place.x;
    float coverage = float(bitfieldExtract(atlas[index / 4], int(index % 4) * 8, 8)) / 255;
    float bent = bend * coverage * (1 - coverage);
    blended = vec4(colour.rgb * (coverage - bent), colour.a * (coverage + bent));
}
