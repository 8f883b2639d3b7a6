"""What the layer says about a command besides its time. The expected values are in state.c."""

import pytest

DRAWS = "FROM event WHERE kind = 'draw' AND start_ns IS NOT NULL ORDER BY id"


@pytest.fixture
def trace(validated_strobo):
    program = validated_strobo.program("vulkan-state")
    trace = validated_strobo.record(program, options=["--detail", "draws"])
    assert trace.recording.stdout == ""
    return trace


def state_of(trace, source):
    return dict(trace.rows(f"SELECT key, value FROM state WHERE hash = ({source})"))


def test_a_draw_has_its_size_its_state_and_what_changed(trace):
    assert trace.rows(f"SELECT elements, instances, changed, redundant {DRAWS} LIMIT 3") == [
        (3, 1, "pipeline, push constants, viewport, scissor", None),
        (6, 2, "push constants", "pipeline"),
        (None, None, "scissor", None),
    ]
    assert state_of(trace, f"SELECT state {DRAWS} LIMIT 1 OFFSET 2") == {
        "viewport": "0 0 32 16 0 1",
        "scissor": "1 2 3 4",
    }

    fixed = state_of(trace, "SELECT state FROM pipeline WHERE name = 'points'")
    assert fixed["topology"] == "TRIANGLE_LIST"
    assert fixed["depth test"] == "LESS_OR_EQUAL"
    assert fixed["dynamic state"] == "VIEWPORT|SCISSOR"


def test_indirect_commands_show_the_arguments_of_each_run(trace):
    parts = trace.rows(
        "SELECT part.elements, part.instances FROM event part JOIN event whole"
        " ON whole.id = part.parent WHERE whole.name = 'vkCmdDrawIndirectCount' ORDER BY part.id"
    )
    assert parts == [(9, 1), (12, 5), (9, 1), (12, 5), (15, 7)]
    assert trace.column("SELECT elements FROM event WHERE kind = 'dispatch'") == [24, 24]

    usage = state_of(trace, "SELECT state FROM resource WHERE name = 'arguments'")["usage"]
    assert usage == "TRANSFER_DST|INDIRECT_BUFFER"


def test_passes_name_their_targets_and_barriers_their_resources(trace):
    assert trace.rows(
        "SELECT name, role, format, load, store FROM attachment JOIN resource ON id = resource"
        " WHERE attachment.state = (SELECT state FROM event WHERE kind = 'pass') ORDER BY slot"
    ) == [
        ("canvas", "colour", "R8G8B8A8_UNORM", "CLEAR", "STORE"),
        ("distance", "depth", "D32_SFLOAT", "CLEAR", "DONT_CARE"),
    ]

    assert trace.rows(
        "SELECT scope, resource.name, source_stages, new_layout FROM event"
        " JOIN barrier ON barrier.state = event.state LEFT JOIN resource ON resource.id = resource"
        " WHERE event.kind = 'barrier' ORDER BY event.id LIMIT 3"
    ) == [
        ("image", "canvas", "ALL_COMMANDS", "COLOR_ATTACHMENT_OPTIMAL"),
        ("image", "distance", "ALL_COMMANDS", "DEPTH_STENCIL_ATTACHMENT_OPTIMAL"),
        ("execution", None, "DRAW_INDIRECT", None),
    ]


def test_statistics_count_what_each_draw_fed_the_pipeline(validated_strobo):
    options = ["--detail", "draws", "--capture", "statistics"]
    trace = validated_strobo.record(validated_strobo.program("vulkan-state"), options=options)

    assert trace.recording.stdout == ""
    assert trace.column(
        "SELECT value FROM statistic WHERE name = 'input vertices' ORDER BY event LIMIT 2"
    ) == [3, 6 * 2]


def test_statistics_of_dispatches_need_no_graphics_pipeline(validated_strobo):
    options = ["--detail", "draws", "--capture", "statistics"]
    program = validated_strobo.program("vulkan-scenes")
    trace = validated_strobo.record(program, "five-dispatches", options=options)

    assert "VUID" not in trace.recording.stdout
    if "Mesa 22" in trace.value("SELECT driver FROM device"):
        assert "no usable statistics for dispatches" in trace.text()
    else:
        counted = trace.column("SELECT name FROM statistic WHERE value > 0")
        assert counted == ["compute shader invocations"] * 5
