"""--capture shaders, on scenes whose shaders do a known amount of work."""

import re
import statistics

import pytest

from support import drivers
from support.drivers import UNOPTIMISED
from support.harness import ROOT
from support.live import count_so_far, live_recording, wait_until
from support.noise import may_be_disturbed
from support.pictures import DEFAULT_FRAME, capture

CODE = ROOT / "bench" / "shaders" / "code"
PROFILES = ("--capture", "shaders")
SIDE = 32
POINTS = SIDE * SIDE
VERTICES = 192

# So many that the loops outweigh the lines that run once, with cold caches.
TURNS = 100

# A GPU starts on task shaders while it is still writing the timestamp before them.
TASK_LEAD_NS = 2000

# A driver compiles a shader as it first runs, so times are taken from the frames after that.
FRAMES = 7
TIMED_FRAMES = FRAMES - 2
LAST = f"frame = (SELECT id FROM frame WHERE number = {FRAMES - 1})"


def marked(file, mark):
    """The condition for the line of a file that ends with that comment."""
    lines = (CODE / file).read_text().splitlines()
    (number,) = (index for index, line in enumerate(lines, 1) if line.endswith(f"// {mark}"))
    return f"(file LIKE '%{file}' AND line = {number})"


LONG = marked("work.glsl", "LONG")
SHORT = marked("work.glsl", "SHORT")


def scenes_of(strobo):
    return strobo.build.directory / "bench-bin" / "shader-scenes"


def play(strobo, scene, *options, side=SIDE, turns=TURNS):
    """The scene must give the results that it gives alone, and validation must print nothing."""
    command = (scenes_of(strobo), scene, side, turns)
    bare = {"VK_INSTANCE_LAYERS": "", "LSAN_OPTIONS": "detect_leaks=0"}
    alone = strobo.execute(*command, 1, env=bare).stdout
    chosen = (*PROFILES, "--frames", f"1-{FRAMES - 1}", *options)
    trace = strobo.record(*command, FRAMES, options=chosen)

    def without_times(output):
        return re.sub(r".*_ns \d+\n", "", output)

    assert "results" in alone and without_times(trace.recording.stdout) == without_times(alone)
    assert trace.rows("SELECT * FROM loss") + trace.rows("SELECT * FROM notice") == []
    return trace


def invocations(trace):
    return dict(trace.rows(f"SELECT stage, invocations FROM shader_profile WHERE {LAST}"))


def line(trace, condition):
    (row,) = trace.query(f"SELECT * FROM shader_line WHERE {LAST} AND {condition}")
    return row


def check_two_loops(trace, stage, runs):
    of_stage = f"stage = '{stage}'"
    shares = trace.column(
        f"""SELECT 1.0 * sum(ticks * {LONG}) / sum(ticks) FROM shader_line
            WHERE {of_stage} GROUP BY frame ORDER BY frame"""
    )

    assert line(trace, f"{of_stage} AND {SHORT}")["executions"] == runs * TURNS
    assert line(trace, f"{of_stage} AND {LONG}")["executions"] == runs * TURNS * 9
    assert 0.80 <= statistics.median(shares[-TIMED_FRAMES:]) <= 0.97


def check_waves(trace, kind, lead_ns=0):
    """Every wave is logged, and lies inside an event of that kind."""
    logged = trace.rows(
        f"""SELECT shader_profile, sum(weight), sum(lanes), sum(wave.estimated),
                   min(kind), max(kind),
                   min(wave.start_ns >= event.start_ns - {lead_ns} AND
                       wave.start_ns + wave.duration_ns <= event.start_ns + event.duration_ns)
            FROM wave JOIN event ON event.id = wave.event WHERE wave.{LAST} GROUP BY 1 ORDER BY 1"""
    )
    counted = trace.rows(
        f"SELECT id, waves, invocations FROM shader_profile WHERE {LAST} ORDER BY 1"
    )
    assert logged == [(*row, 0, kind, kind, 1) for row in counted]


@may_be_disturbed
def test_a_compute_shader_gives_exact_counts_and_true_shares(validated_strobo):
    trace = play(validated_strobo, "compute")
    (profile,) = trace.query(f"SELECT * FROM shader_profile WHERE {LAST}")
    every, half, never = (
        line(trace, marked("loops.comp", it)) for it in ("EVERY", "HALF", "NEVER")
    )

    check_two_loops(trace, "compute", POINTS)
    check_waves(trace, "dispatch")
    assert (every["executions"], every["active_lanes"]) == (POINTS, profile["wave_size"])
    assert (half["executions"], half["active_lanes"]) == (POINTS / 2, profile["wave_size"] / 2)
    assert (never["executions"], never["ticks"], never["active_lanes"]) == (0, 0, None)
    assert (half["basis"], line(trace, LONG)["basis"]) == ("sampled", "estimated")

    # Each grinds once in every wave. A compiler would rather do the function's where it is used.
    assert line(trace, marked("loops.comp", "CALLED"))["ticks"] == pytest.approx(
        half["ticks"], rel=0.5
    )
    assert 0 < profile["timed_waves"] < profile["waves"] == POINTS / profile["wave_size"]
    assert profile["clock_ticks"] > 0 and profile["slowdown"] > 0
    assert trace.column("SELECT number FROM frame WHERE disturbed") == list(range(1, FRAMES))

    parts = f"WHERE shader_profile = {profile['id']}"
    for table in ("shader_block", "shader_instruction", "shader_line"):
        assert trace.value(f"SELECT sum(ticks) FROM {table} {parts}") == profile["ticks"]
    calls = trace.rows(f"SELECT callee, executions FROM shader_instruction {parts} AND callee > 0")
    _, *called = trace.column(f"SELECT DISTINCT function FROM shader_block {parts} ORDER BY 1")
    assert sorted(calls) == [(function, POINTS) for function in called] and len(calls) == 2


@may_be_disturbed
def test_a_draw_gives_both_stages_and_keeps_its_derivatives(validated_strobo):
    trace = play(validated_strobo, "fragment", "--detail", "draws")
    every, half = (line(trace, marked("loops.frag", it)) for it in ("EVERY", "HALF"))

    assert invocations(trace) == {"vertex": VERTICES, "fragment": POINTS}
    assert set(trace.rows("SELECT stage, basis, wave_size IS NULL FROM shader_profile")) == {
        ("vertex", "estimated", 1),
        ("fragment", "sampled", 0),
    }
    check_two_loops(trace, "vertex", VERTICES)
    check_two_loops(trace, "fragment", POINTS)
    assert half["executions"] == POINTS / 2
    assert half["active_lanes"] / every["active_lanes"] == pytest.approx(0.5, abs=0.05)
    assert trace.column(
        f"SELECT DISTINCT kind FROM wave JOIN event ON event.id = wave.event WHERE wave.{LAST}"
    ) == ["draw"]


def test_a_workgroup_is_timed_as_one_and_its_waves_find_their_dispatch(validated_strobo):
    trace = play(validated_strobo, "shared", side=2 * SIDE, turns=6)
    barrier = marked("shared.comp", "BARRIER")
    by_event = trace.rows(
        f"SELECT sum(lanes), sum(lanes * timed) FROM wave WHERE {LAST} GROUP BY event"
    )

    assert line(trace, barrier)["executions"] == 2 * 4 * POINTS * 6
    assert set(trace.column(f"SELECT class FROM shader_instruction WHERE {barrier}")) == {"barrier"}
    assert [(lanes, 0 < timed < lanes, timed % 64) for lanes, timed in by_event] == [
        (4 * POINTS, True, 0)
    ] * 2
    check_waves(trace, "dispatch")


@may_be_disturbed
def test_task_and_mesh_shaders(validated_strobo):
    trace = play(validated_strobo, "mesh")

    assert invocations(trace) == {"task": 4 * 16, "mesh": 8 * 4, "fragment": POINTS}
    check_two_loops(trace, "task", 4 * 16)
    check_two_loops(trace, "mesh", 8 * 4)
    assert line(trace, marked("strip.mesh", "HALF"))["active_lanes"] == 2
    check_waves(trace, "pass", lead_ns=TASK_LEAD_NS)


@may_be_disturbed
def test_rays_hit_and_miss_as_the_world_was_built(validated_strobo):
    trace = play(validated_strobo, "rays")
    calls = invocations(trace)
    through_holes = POINTS // 8
    hits = POINTS // 2 - through_holes + POINTS // 4

    assert calls.pop("intersection") >= POINTS // 4
    assert calls == {
        "raygen": POINTS,
        "any_hit": POINTS // 2,
        "closest_hit": hits,
        "miss": POINTS - hits,
        "callable": POINTS - hits,
    }
    assert line(trace, marked("holes.rahit", "IGNORE"))["executions"] == through_holes
    for table in ("shader_profile", "wave"):
        assert trace.value(f"SELECT sum(rays) FROM {table} WHERE {LAST}") == POINTS
    check_two_loops(trace, "closest_hit", hits)
    check_waves(trace, "trace_rays")

    # The first frame runs the program's own pipeline.
    assert trace.value("SELECT count(DISTINCT frame) FROM shader_profile") == FRAMES - 1
    assert trace.column("SELECT number FROM frame WHERE NOT disturbed") == [0]


def test_a_library_of_hit_shaders_is_profiled_through_indirect_traces(validated_strobo):
    trace = play(validated_strobo, "linked-rays", turns=1)

    assert invocations(trace) == {
        "raygen": 2 * POINTS,
        "any_hit": 2 * POINTS // 2,
        "closest_hit": 2 * (POINTS // 2 - POINTS // 8),
    }


def test_tables_that_only_the_gpu_sees_are_profiled_if_they_have_room(validated_strobo):
    """The results are those of the second trace, whose tables have none."""
    trace = play(validated_strobo, "rays-from-memory", turns=1)

    assert invocations(trace)["raygen"] == POINTS // 2


def test_ray_queries_are_counted_and_classed(validated_strobo):
    trace = play(validated_strobo, "queries")

    assert trace.rows("SELECT DISTINCT rays, ray_queries FROM shader_profile") == [(0, POINTS)]
    assert line(trace, marked("query.comp", "HALF"))["executions"] == POINTS / 2
    assert trace.value("SELECT sum(ticks) FROM shader_instruction WHERE class = 'ray query'") > 0


def test_the_log_thins_out_many_waves_and_weighs_those_that_it_keeps(plain_strobo):
    trace = play(plain_strobo, "compute", "--frames", FRAMES - 1, side=768, turns=0)
    ((rows, weight),) = trace.rows("SELECT count(*), sum(weight) FROM wave")
    waves = trace.value("SELECT waves FROM shader_profile")

    assert invocations(trace) == {"compute": 768 * 768}
    assert rows < waves * 0.6 and weight == pytest.approx(waves, rel=0.01)


@pytest.mark.parametrize(
    "ways", [("libraries", "secondary"), ("inline", "once"), ("inner", "objects")], ids="-".join
)
def test_each_way_to_draw_counts_each_turn_of_each_band(validated_strobo, ways):
    captured = capture(validated_strobo, "bands", *ways, options=PROFILES, env=UNOPTIMISED)
    turns = captured.trace.rows(
        """SELECT name, number, min(executions) FROM shader_line
           JOIN pipeline ON pipeline.id = pipeline JOIN frame ON frame.id = frame
           WHERE stage = 'fragment' AND executions > 2 * 32 * 40 GROUP BY 1, 2 ORDER BY 1"""
    )

    assert turns == [(f"band {n}", DEFAULT_FRAME, 32 * 40 * 200 * n) for n in (1, 2, 4, 8)]


def test_discarded_and_demoted_fragments_are_counted_up_to_their_end(plain_strobo):
    plain_strobo.environment.update(
        {**drivers.lavapipe("current"), **drivers.validation("current")}
    )
    captured = capture(
        plain_strobo, "coverage", options=("--capture", "shaders,heatmap"), env=UNOPTIMISED
    )

    for name in ("discard", "demote"):
        executions = captured.trace.column(
            f"""SELECT executions FROM shader_line JOIN pipeline ON pipeline.id = pipeline
                WHERE name = '{name}' AND file = '{name}.frag' ORDER BY line"""
        )
        heat = captured.tiles(captured.image(label=name))

        # The test, the drop of the upper half, and the colour of the lower.
        assert executions == [32 * 32, 32 * 16, 32 * 16]
        assert [tile["fragments"] / 256 for tile in heat] == [2, 2, 2, 1]


def test_profiles_and_heatmaps_are_taken_on_demand_one_after_the_other(plain_strobo):
    options = ("--allow", "shaders,heatmap")
    endless = (scenes_of(plain_strobo), "fragment", SIDE, 1, 10**8)
    with live_recording(plain_strobo, options=options, program=endless, env=UNOPTIMISED) as live:
        for kind, rows in (
            ("heatmap", "image WHERE event IS NULL"),
            ("shaders", "shader_profile"),
            ("heatmap", "image WHERE event IS NULL LIMIT 1 OFFSET 1"),
        ):
            wait_until(lambda: count_so_far(live.trace, "frame") > 2)
            live.ctl("capture", kind)
            wait_until(lambda rows=rows: count_so_far(live.trace, f"(SELECT 1 FROM {rows})"))
        live.interrupt()

    fragments = live.trace.column(
        """SELECT sum(fragments) FROM tile JOIN image ON image.id = image
           WHERE event IS NULL GROUP BY image"""
    )
    stages = live.trace.rows("SELECT stage, count(DISTINCT frame) FROM shader_profile GROUP BY 1")
    assert stages == [("fragment", 1), ("vertex", 1)]
    assert fragments == [POINTS, POINTS]


def test_a_gl_program_is_profiled_on_zink(plain_strobo):
    trace = plain_strobo.record(
        plain_strobo.program("gl-work"), "bands-as-draws", options=PROFILES, env=UNOPTIMISED
    )
    executions = trace.column(
        """SELECT max(executions) FROM shader_block JOIN shader_profile
           ON shader_profile.id = shader_profile WHERE stage = 'fragment' GROUP BY id ORDER BY 1"""
    )

    assert [count / executions[0] for count in executions] == pytest.approx([1, 2, 4, 8], rel=0.02)
    assert "For the shader profile, GL ran on Zink" in trace.text()
