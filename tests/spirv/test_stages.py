"""The profile's rewriter on generated shaders of every stage but the fragment's."""

import random

import pytest

from support.spirv import check_rewriting, compile_shader, random_block

RAYS = "#extension GL_EXT_ray_tracing : require\n"
MESH = "#extension GL_EXT_mesh_shader : require\n"
TRACE = "traceRayEXT(world, 0, 255, 0, 0, 0, colour.xyz, 0, colour.yzw, 9, 0);"
TRACING = (
    RAYS + "layout(binding = 2) uniform accelerationStructureEXT world;"
    "layout(location = 0) rayPayloadEXT vec4 load; layout(location = 0) callableDataEXT vec4 data;"
)

# What each stage declares, the statements that only it has, and how it must end.
STAGES = {
    "vert": ("", ["gl_Position = colour;"], ""),
    "tesc": ("layout(vertices = 3) out;", ["gl_TessLevelOuter[0] = colour.x;"], "barrier();"),
    "tese": ("layout(triangles) in;", ["gl_Position = colour;"], ""),
    "geom": ("layout(points) in; layout(points, max_vertices = 9) out;", ["EmitVertex();"], ""),
    "comp": ("shared float common_value;", ["barrier();", "common_value = gl_WorkGroupID.x;"], ""),
    "task": (MESH, ["barrier();"], "EmitMeshTasksEXT(1, 1, 1);"),
    "mesh": (
        MESH + "layout(points, max_vertices = 1, max_primitives = 1) out;",
        ["barrier();"],
        "SetMeshOutputsEXT(1, 1);",
    ),
    "rgen": (TRACING, [TRACE, "executeCallableEXT(0, 0);"], ""),
    "rchit": (TRACING, [TRACE], ""),
    "rmiss": (TRACING, [TRACE], ""),
    "rahit": (RAYS, ["if (colour.x > 1) ignoreIntersectionEXT;", "terminateRayEXT;"], ""),
    "rint": (RAYS, ["colour.x += float(reportIntersectionEXT(colour.y, 0));"], ""),
    "rcall": (RAYS, [], ""),
}

DECLARATIONS = """
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) buffer Store { vec4 values[4]; int count; } store;
layout(constant_id = 0) const int turns = 3;
vec4 colour;
#define shade store.values[0]
"""

ANY_STAGE = [
    "colour *= textureLod(picture, colour.xy, 0);",
    "store.values[turns & 3] = colour;",
    "colour.x += atomicAdd(store.count, 1);",
    "colour = sin(colour) + float(ivec2(colour.zw).y % 5);",
]


@pytest.mark.parametrize("seed", range(2 * len(STAGES)))
def test_a_generated_shader_stays_valid(plain_strobo, seed):
    chance = random.Random(seed)
    stage = list(STAGES)[seed // 2]
    declared, own, ending = STAGES[stage]
    text = f"""#version 460\n{declared}{DECLARATIONS}
        void inner() {{ {random_block(chance, ANY_STAGE + own * 2)} }}
        void main() {{
            colour = shade;
            for (int turn = 0; turn < store.count; turn++) inner();
            {ending}
        }}"""

    needs_new_spirv = "#extension" in declared
    environment = "vulkan1.2" if needs_new_spirv else chance.choice(["vulkan1.0", "vulkan1.3"])
    form = "-Os" if seed % 2 else "-g"
    path = compile_shader(plain_strobo, f"a.{stage}", text, "--target-env", environment, form)
    for ways in ("profile subgroups", "profile", "profile subgroups wide"):
        check_rewriting(plain_strobo, [path], ways=ways)
