"""Captures that come faster than they can be saved."""

import signal
import time

from support.live import count_so_far, endless_demo, live_recording, wait_until
from support.noise import may_be_disturbed

LITTLE_MEMORY = ("prlimit", f"--rss={64 << 20}")  # captures may wait in 8 MiB of it


def record_with_a_stall(strobo, program, *options, env=None):
    options = ("--frames", "0-99", *options)
    command = (*LITTLE_MEMORY, *program)
    with live_recording(strobo, options=options, program=command, env=env) as live:
        wait_until(lambda: count_so_far(live.trace, "image"))
        live.recorder.send_signal(signal.SIGSTOP)
        time.sleep(1.5)
        live.recorder.send_signal(signal.SIGCONT)
        live.finish()
    return live.trace


def expect_whole_frames_to_be_left_out(trace):
    saved = trace.rows("SELECT count(pixels) FROM image GROUP BY frame")
    ((what, skipped),) = trace.rows("SELECT what, sum(count) FROM loss GROUP BY what")

    assert "captures" in what and skipped >= 4
    assert saved[1:] == [saved[1]] * (99 - skipped)
    assert "smaller --scale" in trace.value("SELECT group_concat(message) FROM notice")


@may_be_disturbed
def test_vulkan_frames_go_without_while_too_many_pictures_wait(plain_strobo):
    demo = endless_demo(plain_strobo, "--size", "320x180", "--frames", 100)
    trace = record_with_a_stall(plain_strobo, demo, "--capture", "targets")
    expect_whole_frames_to_be_left_out(trace)


@may_be_disturbed
def test_gl_frames_go_without_while_too_many_pictures_wait(plain_strobo, display):
    """It exits during the stall, with pictures still waiting."""
    program = ("glmark2", "-s", "800x600", "-b", "build:nframes=110")
    trace = record_with_a_stall(plain_strobo, program, "--capture", "framebuffer", env=display)
    expect_whole_frames_to_be_left_out(trace)


@may_be_disturbed
def test_a_run_without_frames_stops_capturing_rather_than_fill_the_memory(plain_strobo):
    demo = endless_demo(plain_strobo, "--size", "320x180", "--frames", 100)
    trace = record_with_a_stall(plain_strobo, demo, "--capture", "targets", "--frame-label", "none")
    passes = "event WHERE kind = 'pass'"

    assert 0 < trace.value("SELECT count(DISTINCT event) FROM image") < count_so_far(trace, passes)
    assert trace.column("SELECT sum(count) FROM loss WHERE what LIKE '%captures%'") == [1]
    assert "smaller --scale" in trace.value("SELECT group_concat(message) FROM notice")
