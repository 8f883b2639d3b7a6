"""Native code, statistics and theoretical occupancy, from the mock driver."""

import pytest

from support.scribe import pick
from support.vulkan import play, play_on_mock

NVIDIA, RADV = 1, 2
SHADERS = ("--capture", "shaders")


def record(strobo, driver, options=SHADERS):
    return play_on_mock(strobo, "buffer-commands", options=options, executables=driver).trace


def test_a_shader_has_its_own_executables_statistics_and_listing(strobo):
    code = record(strobo, NVIDIA).view(
        "code", "--stage", "fragment", "--form", "native", "--outline"
    )

    assert pick(code["statistics"], "executable", "name", "value") == [
        ("Part 1", "Wave size", "32"),
        ("Part 1", "Register Count", "128"),
        ("Part 1", "Shared Memory Size", "0"),
        ("Part 1", "Spills", "no"),
        ("Part 1", "Cycles", "2.5"),
    ]
    assert pick(code["listings"], "form", "name")[-2:] == [
        ("spirv", "SPIR-V"),
        ("native", "Part 1: Assembly"),
    ]
    assert pick(code["lines"], "text", "fold_end") == [
        ("start:", 3),
        ("    load r0", None),
        ("    branch done", None),
        ("done:", 5),
        ("    end", None),
    ]
    assert pick(code["symbols"], "name", "line") == [("start", 1), ("done", 4)]


# 64K registers hold 16 of an H100's 64 warps at 128 a lane; 512 hold 4 of each SIMD's 16 waves.
@pytest.mark.parametrize("driver, waves", [(NVIDIA, 16), (RADV, 8)])
def test_registers_limit_occupancy(strobo, driver, waves):
    theory = record(strobo, driver).view("occupancy")["theory"]

    assert sorted(pick(theory, "stages", "waves", "occupancy", "limit", "group_size")) == [
        ("compute", waves, 0.25, "registers", 1),
        ("fragment", waves, 0.25, "registers", None),
        ("vertex", waves, 0.25, "registers", None),
    ]


def test_nothing_is_asked_of_the_driver_unless_shaders_may_be_captured(strobo):
    trace = record(strobo, NVIDIA, options=("--detail", "draws"))

    assert trace.rows("SELECT * FROM executable") == []
    assert "--capture shaders" in trace.text("occupancy")


def test_a_build_and_a_trace_are_described(validated_strobo):
    rays = play(validated_strobo, "rays").trace.view("rays")

    assert pick(rays["builds"], "type", "mode", "count", "primitives") == [
        ("BOTTOM_LEVEL_KHR", "BUILD_KHR", 1, 1)
    ]
    assert pick(rays["structures"], "type", "size") == [("BOTTOM_LEVEL_KHR", 64 << 10)]
    assert pick(rays["traces"], "pipeline_name", "launched", "indirect") == [
        ("launcher", 16, False)
    ]
    assert pick(rays["shaders"], "pipeline_name", "stage") == [("launcher", "raygen")]
