"""Waves, theoretical occupancy and rays, on traces whose figures are known."""

import pytest

from support.scribe import MS, US, Script, pick, refusal
from support.shaded import assemble, shaded

UNIT = {"wave_size": 32, "waves": 64, "partitions": 4, "registers": 65536, "register_step": 256}
GROUPED = """\
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 96 2 1
{decorations}
%void = OpTypeVoid
%uint = OpTypeInt 32 0
%triple = OpTypeVector %uint 3
%three = OpConstant %uint 3
%width = OpSpecConstant %uint 32
%size = OpSpecConstantComposite %triple %width %three %three
%plain = OpTypeFunction %void
%main = OpFunction %void None %plain
%start = OpLabel
OpReturn
OpFunctionEnd
"""
SPECIALISED = "OpDecorate %width SpecId 7\nOpDecorate %size BuiltIn WorkgroupSize"


def wave_time(report):
    """By series, in milliseconds of one wave."""
    sums = {}
    for level in report["levels"]:
        sums[level["name"]] = (
            sums.get(level["name"], 0) + level["waves"] * level["duration_ns"] / MS
        )
    return sums


@pytest.mark.parametrize(
    "by, expected",
    [
        ("stage", {"vertex": 10, "fragment": 500, "raygen": 250}),
        ("pipeline", {"lit": 510, "tracer": 250}),
        ("limit", {"registers": 510, "unknown": 250}),
    ],
)
def test_waves_in_flight_add_up_to_their_weights_and_durations(strobo, by, expected):
    report = shaded().write(strobo).view("waves", "--by", by)

    assert wave_time(report) == pytest.approx(expected)
    assert sum(pick(report["rays"], "rays")) == pytest.approx(4000)


def test_a_window_has_its_own_waves_and_overlays_or_else_points_to_the_nearest(strobo):
    trace = shaded().write(strobo)
    inside = ("waves", "--from", "34.2ms", "--to", "34.6ms", "--by", "event", "--each")
    report = trace.view(*inside, "--overlay", "targets")

    assert {(row["name"].rpartition(" ")[0], row["waves"]) for row in report["levels"]} == {
        ("lit pass", 100)
    }
    assert pick(report["waves"], "id", "duration_ns") == [(3, 3 * MS)]
    assert pick(report["overlays"], "name") == ["colour buffer"]
    assert pick(trace.view(*inside, "--overlay", "markers")["overlays"], "name") == ["lighting"]
    assert trace.view("waves", "--to", "40ms")["nearest"] == []
    assert trace.view("waves", "--to", "80ms")["nearest"]["start_ns"] == 31 * MS
    assert trace.view("waves", "--to", "5ms")["nearest"] == {
        "start_ns": 31 * MS,
        "duration_ns": 7 * MS,
    }


def test_the_least_busy_series_share_one(strobo):
    script = Script()
    for number in range(1, 11):
        pipeline = script.add("pipeline", name=f"number {number}")
        script.row("wave", pipeline=pipeline, start_ns=0, duration_ns=MS, weight=number)

    assert wave_time(script.write(strobo).view("waves", "--by", "pipeline")) == pytest.approx(
        {f"number {number}": number for number in range(3, 11)} | {"others": 3}
    )


def test_each_shaders_waves_are_summed_up(strobo):
    trace = shaded().write(strobo)
    report = trace.view("occupancy", "--stage", "fragment")

    assert pick(report["measured"], "waves", "in_flight", "mean_ns", "max_ns", "wave") == [
        (200, pytest.approx(500 / 3), 2500 * US, 3 * MS, 3)
    ]
    assert pick(report["theory"], "stages", "occupancy") == [("fragment", 0.5)]
    assert trace.view("occupancy", "--frames", "4-7")["measured"] == []


def test_timed_waves_stay_out_of_the_durations(strobo):
    script = Script()
    for duration, timed in ((3 * US, 0), (4 * US, 0), (90 * US, 1)):
        script.row("wave", start_ns=0, duration_ns=duration, weight=1, timed=timed)
    report = script.write(strobo).view("occupancy")

    assert pick(report["measured"], "waves", "mean_ns") == [(3, 3500)]
    assert pick(report["histogram"], "from_ns", "count") == [(2 * US, 2)]


def test_one_wave_is_compared_with_the_others(strobo):
    trace = shaded().write(strobo)
    wave = trace.view("wave", "--id", 3)["wave"]

    assert pick([wave], "stage", "frame_number", "longer_than", "in_flight", "weight") == [
        ("fragment", 3, 0.5, 200, 100)
    ]
    assert "--each" in refusal(trace, "wave", "--id", 5)


@pytest.mark.parametrize(
    "decorations, width, group_size, waves",
    [("", 64, 192, 60), (SPECIALISED, None, 288, 63), (SPECIALISED, 100, 900, 58)],
    ids=["literal", "default", "specialised"],
)
def test_a_groups_size_comes_from_its_module_and_constants(
    strobo, decorations, width, group_size, waves
):
    script = Script()
    script.row("compute_unit", device=script.device, **UNIT)
    pipeline = script.add("pipeline", device=script.device)
    code = script.blob(assemble(GROUPED.format(decorations=decorations)))
    constants = script.state(**{"7": width}) if width else None
    script.row(
        "shader", pipeline=pipeline, stage="compute", entry="main", hash=code, constants=constants
    )
    script.add("executable", pipeline=pipeline, stages="compute", registers=16, shared_bytes=64)
    trace = script.write(strobo)

    assert pick(trace.view("occupancy")["theory"], "group_size", "waves", "limit") == [
        (group_size, waves, "group size")
    ]
    assert "upper bound" in trace.text("occupancy")


def test_limiters_follow_the_kernels_over_time(strobo):
    script = Script()
    script.row("compute_unit", device=script.device, groups=32, **UNIT)
    kernel = script.add("pipeline", device=script.device)
    cell = 1 << 20
    for start, threads, registers in ((0, 256, 128), (cell, 32, 16), (3 * cell, 256, 16)):
        launch = script.state(block=f"{threads} x 1 x 1", registers=registers)
        script.event("dispatch", start, cell, pipeline=kernel, state=launch)

    assert pick(
        script.write(strobo).view("limiters", "--width", 4)["limiters"],
        "start_ns",
        "occupancy",
        "limit",
    ) == [
        (0, 0.25, "registers"),
        (cell, 0.5, "group size"),
        (3 * cell, 1, "nothing"),
    ]


def test_rays_are_counted_by_frame(strobo):
    assert pick(shaded().write(strobo).view("rays")["frames"], "frame_number", "rays") == [
        (3, 4000)
    ]
