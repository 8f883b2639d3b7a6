"""For `./dev fuzz`: 200 kills at random moments, of the program or of the recorder."""

import contextlib
import os
import random
import signal
import threading
import time
from pathlib import Path

import pytest

from support.live import live_recording

ALLOWED_LOSS_SECONDS = 0.25
WHOLE_FRAMES = "SELECT number FROM frame f JOIN event ON frame = f.id WHERE kind = 'dispatch'"


def run_until_killed(live, victim, delay):
    """Returns how many frames had ended long enough before the kill."""
    killed = []

    def kill():
        killed.append(time.monotonic())
        os.kill(victim, signal.SIGKILL)

    ends = [time.monotonic()]
    timer = threading.Timer(delay, kill)
    timer.start()
    with contextlib.suppress(AssertionError, BrokenPipeError):
        while not killed:
            live.run_frames(1)
            ends.append(time.monotonic())
    timer.join()
    return sum(end < killed[0] - ALLOWED_LOSS_SECONDS for end in ends)


@pytest.mark.parametrize("victim", ["program", "recorder"])
@pytest.mark.parametrize("seed", range(100))
def test_the_trace_opens_and_holds_every_frame_but_the_last_moments(plain_strobo, victim, seed):
    with live_recording(plain_strobo) as live:
        live.run_frames(1)
        pid = live.recorder.pid
        if victim == "program":
            pid = int(Path(f"/proc/{pid}/task/{pid}/children").read_text())
        count = run_until_killed(live, pid, random.Random(seed).uniform(0, 0.8))
        with contextlib.suppress(BrokenPipeError):
            live.recorder.stdin.close()
        live.recorder.wait(timeout=60)

    assert set(live.trace.column(WHOLE_FRAMES)) >= set(range(count))
    assert "Program" in live.trace.text()
