"""Timers that llvmpipe does not have, on programs/mock.c, which aborts if it is made to wait."""

import statistics

import pytest

DRAW_NS = 2_000_000
PASSES = """
    select event.start_ns - call.start_ns, event.duration_ns from event
    join call on call.id = event.call where event.kind = 'pass' order by event.id"""


def record(strobo, frames, **settings):
    env = {f"MOCK_{name.upper()}": str(value) for name, value in settings.items()}
    return strobo.record(strobo.program("gl-on_mock"), frames, env=env)


def test_a_clock_that_runs_fast_does_not_carry_work_away_from_its_call(plain_strobo):
    """In ten seconds it gains 10 ms."""
    delays, durations = zip(*record(plain_strobo, 1000, rate=1.001).rows(PASSES))

    assert len(delays) == 1000 and min(delays) >= 0
    assert statistics.median(delays[-100:]) < 500_000
    assert statistics.median(durations) == pytest.approx(DRAW_NS, rel=0.05)


def test_a_counter_of_30_bits_may_wrap(plain_strobo):
    delays, durations = zip(*record(plain_strobo, 120, bits=30).rows(PASSES))

    assert len(delays) == 120 and min(delays) >= 0 and max(delays) < 2**28
    assert DRAW_NS <= min(durations) and max(durations) < 2**28


@pytest.mark.parametrize("draw", [4, 10], ids=["read by the probe", "read by the program"])
def test_times_across_a_disjoint_are_dropped_and_the_program_still_hears_of_it(strobo, draw):
    trace = record(strobo, 20, disjoint_at=draw)

    durations = [duration for _, duration in trace.rows(PASSES)]
    assert trace.recording.stdout == "1\n"
    assert durations[draw - 1] is None
    assert all(DRAW_NS <= duration < 1e9 for duration in durations[draw + 2 :])
    assert trace.column("select what from loss") == ["untimed GPU events"]


@pytest.mark.parametrize("bits", [-1, 0], ids=["no extension", "no bits"])
def test_without_timers_frames_and_calls_remain_and_the_report_says_why(strobo, bits):
    trace = record(strobo, 5, bits=bits)

    assert trace.rows("select draws, gpu_busy_ns from frame") == [(1, None)] * 5
    assert trace.value("select count(*) from call where name = 'eglSwapBuffers'") == 5
    assert [duration for _, duration in trace.rows(PASSES)] == [None] * 5
    assert "Mock GPU has no timer queries" in trace.text()
