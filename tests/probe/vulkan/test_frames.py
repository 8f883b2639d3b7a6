"""Where frames come from, and how --frames confines detail to some of them."""

import pytest

from support.vulkan import DRAWS, play, play_on_mock

RANGE = (*DRAWS, "--frames", "5-7")


def frames_with_listed_draws(trace):
    return trace.rows(
        """SELECT number, count(*) FROM event JOIN frame ON frame.id = event.frame
           WHERE kind = 'draw' GROUP BY number"""
    )


def disturbed_frames(trace):
    return trace.column("SELECT number FROM frame WHERE disturbed ORDER BY number")


@pytest.mark.parametrize(
    "sources, options, source, count",
    [
        ((), (), "present", 12),
        (("boundary",), (), "frame_boundary", 6),
        (("boundary", "frame"), (), "label", 4),
        (("boundary", "tick"), (), "frame_boundary", 6),
        (("boundary", "frame", "tick"), ("--frame-label", "tick"), "label", 3),
    ],
)
def test_the_best_source_that_a_program_uses_makes_its_frames(
    strobo, sources, options, source, count
):
    trace = play_on_mock(strobo, "presents", *sources, options=options).trace
    frames = trace.rows("SELECT number, source, draws FROM frame ORDER BY start_ns")

    assert frames == [(number, source, 24 // count) for number in range(count)]
    assert (
        trace.rows(
            """SELECT number, sum(event.draws) FROM event JOIN frame ON frame.id = event.frame
           WHERE kind = 'pass' GROUP BY number"""
        )
        == [(number, 24 // count) for number in range(count)]
    )


def test_frame_boundaries_and_presents_leave_validation_silent(validated_strobo):
    played = play(validated_strobo, "presents", "boundary", runs_alone=False)

    assert played.trace.column("SELECT source FROM frame") == ["frame_boundary"] * 6


def test_frames_follow_each_other_without_gaps_and_know_their_gpu_time(strobo):
    trace = play_on_mock(strobo, "presents", options=()).trace
    frames = trace.rows("SELECT start_ns, duration_ns, gpu_busy_ns FROM frame ORDER BY number")

    assert [start + length for start, length, _ in frames[:-1]] == [row[0] for row in frames[1:]]
    assert [busy for _, _, busy in frames] == [300_000] * 12
    assert disturbed_frames(trace) == []


def test_each_surface_counts_its_own_frames(strobo):
    trace = play_on_mock(strobo, "two-windows", options=()).trace

    assert trace.rows(
        "SELECT min(number), max(number), count(*), sum(draws) FROM frame GROUP BY surface"
    ) == [(0, 11, 12, 24), (0, 3, 4, 8)]


def test_acquires_and_presents_are_calls_of_their_frame(strobo):
    trace = play_on_mock(strobo, "presents", options=()).trace

    for kind in ("acquire", "present"):
        assert (
            trace.column(
                f"""SELECT number FROM call JOIN frame ON frame.id = call.frame
                WHERE kind = '{kind}' ORDER BY call.start_ns"""
            )
            == list(range(12))
        )


def test_one_time_buffers_are_deep_only_in_the_range(validated_strobo):
    trace = play(validated_strobo, "frames", "one-time", options=RANGE).trace

    assert frames_with_listed_draws(trace) == [(5, 2), (6, 2), (7, 2)]

    # The stage's first buffer might have been submitted again.
    assert disturbed_frames(trace) == [0, 5, 6, 7]


def test_a_buffer_that_is_recorded_anew_is_learnt_to_be(validated_strobo):
    trace = play(validated_strobo, "frames", options=RANGE).trace

    assert frames_with_listed_draws(trace) == [(5, 2), (6, 2), (7, 2)]
    assert disturbed_frames(trace) == [0, 5, 6, 7]


def test_a_buffer_recorded_once_is_listed_in_the_range_and_disturbs_every_frame(validated_strobo):
    trace = play(validated_strobo, "frames", "once", options=RANGE).trace

    assert frames_with_listed_draws(trace) == [(5, 2), (6, 2), (7, 2)]
    assert disturbed_frames(trace) == list(range(12))
    assert trace.column("SELECT draws FROM frame") == [2] * 12
