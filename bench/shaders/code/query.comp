#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_ray_query : require
#include "work.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    uvec2 point = gl_GlobalInvocationID.xy;
    vec3 origin = vec3((vec2(point) + 0.5) / float(work.side), 1);
    rayQueryEXT query;
    rayQueryInitializeEXT(query, accelerationStructureEXT(work.world), gl_RayFlagsOpaqueEXT, 0xFF,
                          origin, 0, vec3(0, 0, -1), 9);
    while (rayQueryProceedEXT(query)) {
    }

    uint value = 0u;
    if (rayQueryGetIntersectionTypeEXT(query, true) == gl_RayQueryCommittedIntersectionTriangleEXT) {
        value = two_loops(point.x); // HALF
    }
    work.results.values[point.y * work.side + point.x] = value;
}
