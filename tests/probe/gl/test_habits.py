"""Habits of other people's programs. programs/habits.c says what each scenario does."""

import pytest

from support.drivers import ZINK


@pytest.mark.parametrize("scenario", ["waits-for-fences", "waits-by-finishing"])
def test_a_wait_on_zink_lasts_until_the_work_is_done(plain_strobo, scenario):
    trace = plain_strobo.record(plain_strobo.program("gl-habits"), scenario, env=ZINK)

    assert trace.recording.stdout == "40 of 40\n"


def test_timing_each_draw_on_zink_leaves_a_condition_as_it_is(plain_strobo):
    program = (plain_strobo.program("gl-habits"), "draws-on-condition")
    trace = plain_strobo.record(*program, options=("--detail", "draws"), env=ZINK)

    assert trace.recording.stdout == "3 points\n"


def test_no_query_is_used_again_while_llvmpipe_holds_its_fence(plain_strobo):
    """Otherwise the driver writes to freed memory, and the program crashes in malloc."""
    trace = plain_strobo.record(
        plain_strobo.program("gl-habits"),
        "reads-back-often",
        options=("--detail", "draws"),
        env={"LD_PRELOAD": str(plain_strobo.build.directory / "test-lib/libgl-dawdler.so")},
    )

    assert trace.value("select count(*) from event where kind = 'draw'") == 2000


def test_the_last_work_is_collected_before_any_exit_handler_runs(strobo):
    trace = strobo.record(strobo.program("gl-habits"), "exits-without-flushing")

    assert trace.rows("select draws, duration_ns > 0 from event where kind = 'pass'") == [(1, 1)]
