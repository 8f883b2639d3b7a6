"""The shaders and code views, on traces whose figures are known."""

import random

import pytest

from support.scenes import HOSTILE
from support.scribe import Script, pick, refusal
from support.shaded import LIBRARY, MODULE, SOURCE, add_pipeline, assemble, shaded

LOOP = """\
#version 450
layout(location = 0) out vec4 colour;
layout(push_constant) uniform Settings { int turns; };
void main() {
    for (int turn = 0; turn < turns; turn++) {
        colour.x += 1.0;
    }
}
"""


def with_code(strobo, *codes):
    """A pipeline for each, of which the first is the default."""
    script = Script()
    for code in codes:
        add_pipeline(script, "only", ("fragment", script.blob(code)))
    return script.write(strobo)


def compiled(strobo, *flags):
    (strobo.directory / "loop.frag").write_text(LOOP)
    strobo.execute("glslangValidator", "-V", *flags, "loop.frag", "-o", "loop.spv")
    return (strobo.directory / "loop.spv").read_bytes()


def measured(lines, *keys):
    return pick([line for line in lines if line["executions"] is not None], *keys)


def test_shaders_are_ranked_and_a_miss_counts_inside_its_ray_generation(strobo):
    report = shaded().write(strobo).view("shaders")

    assert pick(report["shaders"], "stage", "share", "invocations", "active_lanes", "has_code") == [
        ("fragment", 0.5, 6400, 0.75, True),
        ("raygen", 0.375, 4000, 1, False),
        ("vertex", 0.125, 320, None, False),
        ("miss", 0.075, 1000, 0.25, False),
    ]
    assert pick([report["disturbance"]], "frames", "frame_slowdown") == [(1, 6.5 / 2)]


def test_other_frames_have_no_figures(strobo):
    trace = shaded().write(strobo)
    code = trace.view("code", "--stage", "fragment", "--frames", "4-7")

    assert measured(code["lines"], "line") == code["classes"] == code["functions"] == []
    assert trace.view("code", "--frames", "3")["shader"]["ticks"] == 1000


def test_source_lines_have_their_time_runs_and_lanes(strobo):
    code = shaded().write(strobo).view("code")

    assert pick(code["lines"], "text") == SOURCE.splitlines()
    assert measured(code["lines"], "line", "share", "executions", "active_lanes", "basis") == [
        (2, 0.7, 3200, 0.5, "sampled"),
        (5, 0.04, 6400, 1, "sampled"),
        (6, 0.06, 6400, 1, "sampled"),
        (7, 0.2, 3200, 0.5, "sampled"),
    ]
    assert pick(code["hot"], "line") == [2, 7, 6, 5]
    assert [(row["line"], row["fold_end"]) for row in code["lines"] if row["fold_end"]] == [
        *[(1, 3), (4, 11), (6, 7), (8, 10)]
    ]


def test_totals_by_class_and_by_function(strobo):
    code = shaded().write(strobo).view("code")

    assert pick(code["classes"], "class", "share", "executions", "basis") == [
        ("arithmetic", 0.76, 9600, "estimated"),
        ("control", 0.2, 3200, "estimated"),
        ("memory", 0.04, 6400, "estimated"),
    ]
    assert pick(code["functions"], "name", "share", "own_share", "calls", "active_lanes") == [
        ("main", 1, 0.3, 6400, 1),
        ("heavy", 0.7, 0.7, 3200, 0.5),
    ]
    assert pick([code["disturbance"]], "timed_waves", "waves", "wave_slowdown", "clock_ticks") == [
        (50, 200, 1.5, 12)
    ]


def test_the_same_figures_lie_over_spirv_and_decompiled_glsl(strobo):
    trace = shaded().write(strobo)
    spirv = trace.view("code", "--form", "spirv")["lines"]
    glsl = trace.view("code", "--form", "glsl")["lines"]

    assert [
        (text.partition("Op")[2].split()[0], *rest)
        for text, *rest in measured(spirv, "text", "share", "active_lanes", "origin", "basis")
    ] == [
        ("Store", 0.04, 1, "lit.frag:5", "estimated"),
        ("FOrdGreaterThan", 0.06, 1, "lit.frag:6", "estimated"),
        ("FunctionCall", 0.2, 0.5, "lit.frag:7", "estimated"),
        ("FMul", 0.7, 0.5, "lit.frag:2", "estimated"),
    ]
    assert [
        (sign, share, runs)
        for text, share, runs in measured(glsl, "text", "share", "executions")
        for sign in (" * ", "= 1.0", "if (", "heavy(")
        if sign in text
    ] == [(" * ", 0.7, 3200), ("= 1.0", 0.04, 6400), ("if (", 0.06, 6400), ("heavy(", 0.2, 3200)]


def test_a_continued_file_is_whole_and_its_functions_are_found_from_the_other(strobo):
    trace = shaded().write(strobo)

    lines = trace.view("code", "--file", "far.glsl")["lines"]
    assert pick(lines, "text") == LIBRARY.expandtabs(4).splitlines()
    assert pick(trace.view("code", "--outline")["symbols"], "name", "file", "line") == [
        ("heavy", "lit.frag", 1),
        ("main", "lit.frag", 4),
        ("distant", "lib/far.glsl", 301),
    ]


@pytest.mark.parametrize("flag", ["-g", "-gVS"])
def test_source_comes_from_either_kind_of_debug_information(strobo, flag):
    code = with_code(strobo, compiled(strobo, flag)).view("code", "--outline")

    assert pick(code["lines"], "text") == LOOP.splitlines()
    assert pick(code["symbols"], "name", "line") == [("main", 4)]


def test_a_module_without_source_is_decompiled_with_its_loops(strobo):
    text = with_code(strobo, compiled(strobo)).text("code")

    assert "for (int turn = 0; turn < " in text
    assert "#line" not in text
    assert "compile it with -g" in text


def test_a_linked_pipeline_has_its_libraries_shaders(strobo):
    script = Script()
    inner = add_pipeline(script, "inner", ("mesh", 1), ("task", 2))
    outer = add_pipeline(script, "outer", ("fragment", 3))
    linked = add_pipeline(script, "linked")
    script.row("linked_library", pipeline=outer, library=inner)
    script.row("linked_library", pipeline=linked, library=outer)
    trace = script.write(strobo)

    stages = ["fragment", "mesh", "task"]
    assert pick(trace.view("pipeline", "--id", linked)["shaders"], "stage") == stages
    assert pick(trace.view("shaders")["shaders"], "pipeline", "stage") == [
        (linked, stage) for stage in stages
    ]


def test_what_is_missing_is_explained(strobo):
    trace = shaded().write(strobo)

    assert "--capture shaders" in trace.text("code", "--stage", "vertex")
    assert "shaders view" in refusal(trace, "code", "--stage", "geometry")
    assert "--form" in refusal(trace, "code", "--form", "native")


def test_code_cannot_steer_the_terminal(strobo):
    text = with_code(strobo, b"void main() { \x1b[2J\xff }\r\n").text("code")

    assert "void main() { \\x1b[2J\\xff }\n" in text


def test_damaged_modules_do_no_harm(strobo):
    whole = assemble(MODULE.replace(LIBRARY[100:], ""))
    chance = random.Random(2)
    modules = [bytearray(whole) for _ in range(12)]
    for module in modules:
        for _ in range(3):
            module[4 * chance.randrange(len(whole) // 8, len(whole) // 4)] = chance.randrange(256)
    with_code(strobo, *modules)

    saved = strobo.run("shaders", "script.strobo", "-o", "out")
    assert saved.stdout.count("module.spv\n") + saved.stdout.count("module.bin\n") == 12
    assert "left out" in saved.stderr


def test_saved_shaders_are_what_offline_tools_take(strobo):
    module = compiled(strobo, "-g")
    with_code(strobo, module)
    strobo.run("shaders", "script.strobo", "-o", "out")
    (folder,) = (strobo.directory / "out").glob("*-only/1-fragment")

    assert (folder / "module.spv").read_bytes() == module
    assert (folder / "loop.frag").read_text() == LOOP
    strobo.execute("glslangValidator", "-V", folder / "decompiled.frag", "-o", "again.spv")
    strobo.execute(
        "spirv-as", "--target-env", "vulkan1.0", folder / "module.spvasm", "-o", "as.spv"
    )
    strobo.execute("spirv-val", "as.spv")
    assert (strobo.directory / "as.spv").stat().st_size == len(module)


def test_names_do_not_choose_where_files_go(strobo):
    script = Script()
    module = MODULE.replace("lit.frag", "../../a/same.h").replace("lib/far.glsl", "/b/same.h")
    add_pipeline(script, f"../{HOSTILE}", ("../..", script.blob(assemble(module))))
    script.write(strobo)
    paths = strobo.run("shaders", "script.strobo", "-o", "out").stdout.split()

    assert {len(path.split("/")) for path in paths} == {4}
    assert not any(".." in path for path in paths)
    assert len([path for path in set(paths) if path.endswith("same.h")]) == 2


def test_saving_says_when_there_is_no_code(strobo):
    Script().write(strobo)

    assert "--capture shaders" in strobo.run("shaders", "script.strobo", "-o", "x", status=2).stderr
    assert not (strobo.directory / "x").exists()
