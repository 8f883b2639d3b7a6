#version 460
#extension GL_EXT_ray_tracing : require

layout(location = 0) rayPayloadInEXT uint value;
layout(location = 0) callableDataEXT uint shade;

void main() {
    shade = value;
    executeCallableEXT(0, 0);
    value = shade;
}
