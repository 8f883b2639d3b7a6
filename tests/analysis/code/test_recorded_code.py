"""The views inside shaders, on real recordings."""

import pytest

from support import drivers
from support.scribe import pick
from support.vulkan import DRAWS, play

SHADERS = ("--capture", "shaders")
SIDE, TURNS = 16, 2
LANES = SIDE * SIDE


def record_scene(strobo, name):
    strobo.environment.update(drivers.lavapipe("current"))
    program = strobo.build.directory / "bench-bin" / "shader-scenes"
    return strobo.record(program, name, SIDE, TURNS, 3, options=(*SHADERS, "--frames", "1"))


def runs_of(lines, text):
    return [line["executions"] for line in lines if text in line["text"]]


def test_every_form_accounts_for_the_shaders_time_and_counts_its_loops(plain_strobo):
    trace = record_scene(plain_strobo, "compute")
    source, glsl, spirv = (
        trace.view("code", "--form", form) for form in ("source", "glsl", "spirv")
    )

    assert runs_of(source["lines"], "// LONG") == [9 * TURNS * LANES]
    assert runs_of(glsl["lines"], "for (") == [(TURNS + 1) * LANES, (9 * TURNS + 1) * LANES]
    calls = dict(pick(source["functions"], "name", "calls"))
    assert calls == {"main": LANES, "two_loops": LANES, "mixed": LANES}
    for rows in (source["listings"], glsl["lines"], spirv["lines"], source["classes"]):
        assert sum(row["share"] or 0 for row in rows) == pytest.approx(1, abs=0.02)


def test_task_and_mesh_stages_go_by_name(plain_strobo):
    trace = record_scene(plain_strobo, "mesh")
    event = trace.value("SELECT max(id) FROM event WHERE pipeline IS NOT NULL")

    stages = ["fragment", "mesh", "task"]
    assert sorted(pick(trace.view("event", "--id", event)["shaders"], "stage")) == stages
    assert sorted(pick(trace.view("waves")["series"], "name")) == stages


def test_inline_ray_queries_are_marked_from_the_code_alone(plain_strobo):
    trace = record_scene(plain_strobo, "queries")
    measured, unmeasured = (trace.view("rays", "--frames", frame)["shaders"] for frame in (1, 2))

    assert pick(measured, "stage", "inline_rays", "ray_queries") == [("compute", True, LANES)]
    assert pick(unmeasured, "stage", "inline_rays", "ray_queries") == [("compute", True, None)]


def test_an_indirect_trace_is_marked_and_its_launches_are_counted(plain_strobo):
    plain_strobo.environment.update(drivers.lavapipe("current"))
    rays = play(plain_strobo, "rays", "indirect", options=(*SHADERS, "--frames", "0")).trace.view(
        "rays"
    )

    assert pick(rays["traces"], "name", "indirect") == [("vkCmdTraceRaysIndirectKHR", True)]
    assert pick(rays["shaders"], "stage", "invocations") == [("raygen", 16)]


def test_a_gl_program_has_its_glsl(plain_strobo):
    trace = plain_strobo.record(plain_strobo.program("gl-work"), "everything", options=DRAWS)
    code = trace.view("code", "--stage", "vertex", "--outline")

    assert any("gl_Position" in text for text in pick(code["lines"], "text"))
    assert "main" in pick(code["symbols"], "name")


def test_an_opencl_kernel_has_its_source(plain_strobo):
    program = plain_strobo.program("opencl-subject")
    cache = {"POCL_CACHE_DIR": str(plain_strobo.directory / "cache")}
    trace = plain_strobo.record(program, "shapes", options=SHADERS, env=cache)
    code = trace.view("code")

    assert code["shader"]["entry"] in " ".join(pick(code["lines"], "text"))
    assert "source.cl" in plain_strobo.run("shaders", trace.path, "-o", "out").stdout
