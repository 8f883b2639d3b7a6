"""The rewriters on generated fragment shaders, and on modules of unusual shape."""

import random

import pytest

from support.spirv import check_rewriting, compile_shader, instructions, random_block, rewrite

OP_ENTRY_POINT = 15
OP_EXECUTION_MODE = 16
EARLY_FRAGMENT_TESTS = 9

PREAMBLE = """#version 460
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_terminate_invocation : require
#extension GL_EXT_buffer_reference : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_ARB_fragment_shader_interlock : require
"""

DECLARATIONS = """
layout(location = 0) in vec4 shade;
layout(location = 0) out vec4 colour;
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) buffer Store { float values[4]; uint count; } store;
layout(binding = 2, rgba8) uniform image2D canvas;
layout(buffer_reference) buffer Far { float value; };
layout(push_constant) uniform Constants { Far far; };
layout(constant_id = 0) const int turns = 3;
"""

HARMLESS = [
    "colour += gl_FragCoord;",
    "colour *= texture(picture, shade.xy);",
    "colour.x += store.values[turns & 3];",
    "colour.y += far.value;",
    "colour.z += float(uvec2(shade.xy).y / 3u);",
    "colour.w += float(gl_SampleMaskIn[0]) + float(gl_HelperInvocation);",
    "colour = gl_FrontFacing ? dFdx(colour) : colour;",
]

# Each of these makes a shader's results depend on whether depth is written before it.
DROPS = [
    "if (shade.x > 0.5) discard;",
    "if (shade.y > 0.5) demote;",
    "if (shade.z > 0.5) terminateInvocation;",
    "gl_SampleMask[0] = 1;",
]

# The others of these, on whether depth is tested before it at all.
EFFECTS = [
    *DROPS,
    "gl_FragDepth = shade.w;",
    "store.values[turns & 3] = shade.x;",
    "far.value = shade.x;",
    "atomicAdd(store.count, 1u);",
    "imageStore(canvas, ivec2(shade.xy), colour);",
]


def generate(seed):
    """A shader's text and the options to compile it with. The first seeds have one effect each."""
    chance = random.Random(seed)
    effect = EFFECTS[seed] if seed < len(EFFECTS) else ""
    statements = HARMLESS + (EFFECTS if seed >= len(EFFECTS) and seed % 2 else [])

    model = chance.choice(["", "", "#pragma use_vulkan_memory_model\n"])
    text = f"""{PREAMBLE}{model}{DECLARATIONS}
        void inner() {{ {effect} {random_block(chance, statements)} }}
        void main() {{ colour = shade; inner(); {random_block(chance, statements)} }}"""
    environment = ("vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3")[seed // 2 % 4]
    return text, ["--target-env", environment, *chance.choice([[], ["-g"], ["-Os"]])]


def count_early_tests(path):
    modes = [operands[1] for op, operands in instructions(path) if op == OP_EXECUTION_MODE]
    return modes.count(EARLY_FRAGMENT_TESTS)


@pytest.mark.parametrize("seed", range(24))
def test_a_generated_shader_stays_valid_and_tests_early_only_without_effects(plain_strobo, seed):
    text, options = generate(seed)
    path = compile_shader(plain_strobo, "shader.frag", text, *options)
    effects = {effect for effect in EFFECTS if effect in text}
    subgroups = "subgroups" if seed % 3 else ""

    for ways, harmless in (
        ("heatmap", []),
        ("heatmap partitions", []),
        ("profile read-only", DROPS),
        ("profile heatmap", []),
        ("profile wide heatmap partitions", []),
    ):
        (output,) = check_rewriting(plain_strobo, [path], ways=f"{ways} {subgroups}")
        assert count_early_tests(output) == (effects <= set(harmless))


def test_one_entry_point_is_taken_from_a_module_of_several(strobo):
    def fragment(entry):
        text = "#version 460\nlayout(location = 0) out vec4 o; void main() { o = gl_FragCoord; }"
        naming = ("-e", entry, "--source-entrypoint", "main")
        return compile_shader(strobo, f"{entry}.frag", text, *naming)

    vertex = compile_shader(
        strobo, "a.vert", "#version 460\nvoid main() { gl_Position = vec4(1); }"
    )
    linked = strobo.directory / "linked.spv"
    strobo.execute(
        "spirv-link",
        "--target-env",
        "vulkan1.0",
        "-o",
        linked,
        vertex,
        fragment("first"),
        fragment("second"),
    )

    for entry in ("first", "second"):
        (output,) = check_rewriting(strobo, [linked], entry)
        (kept,) = [operands for op, operands in instructions(output) if op == OP_ENTRY_POINT]

        # The stage, the function, a name of two words, and only its own position and colour,
        # with the built-in that tells helpers apart.
        assert len(kept) == 7
    assert rewrite(strobo, [linked], "main") == ["it has no such entry point"]


def test_early_tests_are_not_asked_for_twice(strobo):
    text = f"{PREAMBLE}{DECLARATIONS} layout(early_fragment_tests) in; void main() {{}}"
    (output,) = check_rewriting(strobo, [compile_shader(strobo, "early.frag", text)])

    assert count_early_tests(output) == 1


def test_a_shader_with_an_interlock_is_refused(strobo):
    body = "beginInvocationInterlockARB(); store.count++; endInvocationInterlockARB();"
    text = f"{PREAMBLE}{DECLARATIONS} void main() {{ {body} }}"

    assert rewrite(strobo, [compile_shader(strobo, "locked.frag", text)]) == [
        "it uses fragment interlock"
    ]


def test_a_shader_that_has_used_up_its_ids_is_refused(strobo):
    path = compile_shader(strobo, "full.frag", f"{PREAMBLE} void main() {{}}")
    code = path.read_bytes()
    path.write_bytes(code[:12] + (0x3FFFFE).to_bytes(4, "little") + code[16:])

    assert rewrite(strobo, [path]) == ["it has no ids to spare"]
