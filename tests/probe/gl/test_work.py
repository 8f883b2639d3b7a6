"""What a GL frame's commands become. programs/work.c and desktop.c say what each scenario does."""

import pytest

from support.noise import check_costs_of_1_2_4_8

EVENTS_OF_FRAME = """
    select event.kind, event.name, parent.kind, event.label from event
    join frame on frame.id = event.frame left join event parent on parent.id = event.parent
    where frame.number = {} order by event.id"""


def record(strobo, scenario, *options, program="gl-work"):
    return strobo.record(strobo.program(program), scenario, options=options)


def state_of(trace, event):
    return dict(trace.rows(f"select key, value from state where hash = '{event['state']}'"))


def test_default_detail_lists_passes_and_the_work_between_them(strobo):
    trace = record(strobo, "everything")

    assert trace.rows(EVENTS_OF_FRAME.format(2)) == [
        ("submit", None, None, None),
        ("copy", "glBufferSubData", "submit", None),
        ("label", "offscreen", "submit", None),
        ("pass", "128x128 colour", "label", "offscreen"),
        ("dispatch", "glDispatchCompute", "submit", None),
        ("barrier", "glMemoryBarrier", "submit", None),
        ("copy", "glBlitFramebuffer", "submit", None),
        ("pass", "default framebuffer", "submit", None),
        ("copy", "glReadPixels", "submit", None),
    ]
    assert trace.rows("select number, draws, disturbed from frame") == [(n, 3, 0) for n in range(5)]
    assert trace.rows("select distinct name, bytes from event where bytes order by 2") == [
        ("glBufferSubData", 1024),
        ("glReadPixels", 64 * 64 * 4),
    ]
    assert trace.column("select distinct elements from event where kind = 'dispatch'") == [24]
    assert trace.column("select target_access from barrier") == ["UNIFORM|SHADER_STORAGE"]
    assert trace.rows("select role, format, load, store from attachment") == [
        ("colour", "RGBA8", "CLEAR", "STORE"),
        ("colour", "RGBA8", "LOAD", "STORE"),
    ]
    assert trace.rows("select * from loss") == []
    assert trace.recording.stdout == strobo.execute(strobo.program("gl-work"), "everything").stdout


def test_events_are_timed_inside_their_parents_and_after_their_calls(strobo):
    trace = record(strobo, "everything", "--detail", "draws")

    events = trace.query(
        """select event.start_ns start, event.start_ns + event.duration_ns end,
           call.start_ns called, parent.start_ns outer_start,
           parent.start_ns + parent.duration_ns outer_end
           from event join call on call.id = event.call
           join event parent on parent.id = coalesce(event.parent, event.id)"""
    )
    assert len(events) == trace.value("select count(*) from event") == 5 * 14
    for event in events:
        times = [event[key] for key in ("called", "outer_start", "start", "end", "outer_end")]
        assert times == sorted(times)


def test_programs_are_pipelines_with_their_shaders_and_compile_calls(strobo):
    trace = record(strobo, "everything")

    assert (
        trace.rows(
            """select pipeline.name, pipeline.kind, call.name, group_concat(stage) from pipeline
           join call on call.id = pipeline.call and call.duration_ns > 0
           join shader on shader.pipeline = pipeline.id group by pipeline.id"""
        )
        == [
            (None, "compute", "glLinkProgram", "compute"),
            ("waves", "graphics", "glLinkProgram", "vertex,fragment"),
        ]
    )
    assert trace.value("select count(*) from call where name = 'glCompileShader'") == 3
    assert (
        trace.rows(
            """select distinct event.kind, pipeline.kind from event
           join pipeline on pipeline.id = event.pipeline order by 1"""
        )
        == [("dispatch", "compute"), ("pass", "graphics")]
    )


def test_a_pipeline_has_what_its_program_takes_in_as_its_state(strobo):
    trace = record(strobo, "everything")
    compute, graphics = trace.query("select state from pipeline order by id")

    blocks = {"uniform blocks": "0", "storage blocks": "0"}
    assert state_of(trace, compute) == {"local size": "1 x 1 x 1", "uniforms": "0", **blocks}
    assert state_of(trace, graphics) == {
        "vertex attributes": "gl_VertexID INT",
        "uniforms": "1",
        **blocks,
    }


def test_frames_detail_keeps_submits_and_counts(strobo):
    trace = record(strobo, "everything", "--detail", "frames")

    assert trace.rows("select kind, draws, duration_ns > 0 from event") == [("submit", 3, 1)] * 5


def test_draws_are_listed_with_their_state_in_the_chosen_frames_only(strobo):
    trace = record(strobo, "everything", "--detail", "draws", "--frames", "2-3")

    assert trace.column("select disturbed from frame order by number") == [0, 0, 1, 1, 0]
    draws = trace.query("select * from event where kind = 'draw' order by id")
    assert [(draw["elements"], draw["instances"]) for draw in draws] == [(3, 1), (3, 2), (3, 1)] * 2
    assert (draws[1]["changed"], draws[1]["redundant"]) == ("blend", "pipeline")
    assert draws[2]["changed"] == "viewport, blend"
    assert state_of(trace, draws[1]).items() >= {
        ("blend", "on"),
        ("topology", "TRIANGLES"),
        ("viewport", "128x128 at 0,0"),
        ("depth compare", "LESS"),
    }
    assert [row[1] for row in trace.rows(EVENTS_OF_FRAME.format(2)) if row[2] == "pass"] == [
        "glClear",
        "glDrawArrays",
        "glBufferSubData",
        "glDrawArraysInstanced",
        "glDrawArrays",
    ]


@pytest.mark.parametrize(
    "scenario, detail, kind",
    [("bands-as-passes", "passes", "pass"), ("bands-as-draws", "draws", "draw")],
)
def test_work_built_to_cost_1_2_4_8_is_reported_so(plain_strobo, scenario, detail, kind):
    least = (
        f"select min(duration_ns) from event where kind = '{kind}' group by label order by label"
    )

    check_costs_of_1_2_4_8(lambda: record(plain_strobo, scenario, "--detail", detail).column(least))


def test_a_frame_group_outranks_swaps_and_other_groups_span_them(strobo):
    trace = record(strobo, "frame-labels")

    assert trace.rows("select source, draws from frame") == [("label", 2)] * 3
    assert trace.column("select name from event where kind = 'label'") == ['"both"\n<halves>'] * 6


def test_a_flood_of_groups_is_cut_short_with_a_notice_and_survives_exit(strobo):
    trace = record(strobo, "many-groups")

    assert trace.rows("select kind, count(duration_ns), sum(draws) from event group by 1") == [
        ("label", 256, None),
        ("pass", 1, 1000),
        ("submit", 1, 1000),
    ]
    assert "--detail draws" in trace.value("select message from notice")


def test_only_calls_that_can_block_are_waits(strobo):
    trace = record(strobo, "stalls")

    waits = trace.column("select name from call where kind = 'wait' order by id")
    assert waits == ["glClientWaitSync", "glFinish"]


@pytest.mark.parametrize("detail", ["passes", "draws"])
def test_the_program_sees_its_own_errors_once_and_none_of_ours(strobo, detail):
    trace = record(strobo, "errors", "--detail", detail)

    output = trace.recording.stdout
    assert output == strobo.execute(strobo.program("gl-work"), "errors").stdout
    assert "frame 1: 0\ncallback: GL_INVALID_ENUM" in output
    assert "frame 2: 0x500\nframe 3: 0\n" in output
    assert trace.value("select min(duration_ns) from event") >= 0
    assert trace.column("select kind from resource") == ["pipeline"]


@pytest.mark.parametrize("scenario", ["invented-names", "own-timers"])
def test_the_programs_queries_and_ours_leave_each_other_alone(strobo, scenario):
    trace = record(strobo, scenario, "--detail", "draws", program="gl-desktop")

    assert trace.value("select count(*) from frame where gpu_busy_ns > 0") == 3
    assert trace.value("select count(*) from event where duration_ns is null") == 0
    assert trace.value("select max(duration_ns) from event") < trace.value(
        "select max(start_ns + duration_ns) from event"
    )


def test_lists_immediate_mode_and_multi_draws_are_draws(strobo):
    trace = record(strobo, "old-styles", "--detail", "draws", program="gl-desktop")

    frame = [
        ("glCallList", None, 1),
        ("glBegin", None, 1),
        ("glMultiDrawArrays", None, 1),
        ("glMultiDrawArrays", 3, 0),
        ("glMultiDrawArrays", 6, 0),
    ]
    draws = "select name, elements, duration_ns is not null from event where kind = 'draw'"
    assert trace.rows(draws + " order by id") == frame * 2
    assert trace.column("select draws from frame") == [3, 3]
    assert trace.rows("select * from loss") == []
    plain = strobo.execute(strobo.program("gl-desktop"), "old-styles")
    assert trace.recording.stdout == plain.stdout


def test_direct_state_access_is_followed(strobo):
    trace = record(strobo, "direct-access", program="gl-desktop")

    sizes = trace.column("select size from resource order by id")
    assert sizes == [512, 6 * 16 * 16, (32 * 16 + 16 * 8) * 4]
    assert (
        trace.rows(
            """select name, load, store from event join attachment using (state)
           where kind = 'pass' order by event.id"""
        )
        == [("16x8 colour", "LOAD", "DONT_CARE"), ("named target", "DONT_CARE", "STORE")]
    )
