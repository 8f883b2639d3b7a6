"""However a run ends, its trace opens, holds what was complete and says what happened."""

import fcntl
import os
import resource
import signal
import termios

import pytest

from support.live import count_so_far, live_recording, wait_until
from support.noise import may_be_disturbed

DISPATCHES = "event WHERE kind = 'dispatch' AND duration_ns IS NOT NULL"


def ending(trace):
    return trace.view()["run"]["ending"]


@pytest.mark.parametrize("fatal", [signal.SIGKILL, signal.SIGABRT])
@may_be_disturbed
def test_a_killed_program_loses_nothing_that_it_waited_for(strobo, fatal):
    """Unless the probe's thread is preempted with it: the program never waits long for that."""
    trace = strobo.record(strobo.program("vulkan-scenes"), "dies", int(fatal), status=128 + fatal)

    assert count_so_far(trace, DISPATCHES) == count_so_far(trace, "frame") == 5
    assert ending(trace) == f"killed by {fatal.name}"


def test_work_that_a_killed_program_had_in_flight_is_counted_as_lost(strobo):
    trace = strobo.record(strobo.program("vulkan-scenes"), "dies-in-flight", status=137)
    summary = trace.view()

    assert [loss["count"] for loss in summary["losses"]] == [1]
    assert summary["run"]["lost"] != "nothing"


def test_ctrl_c_at_a_terminal_reaches_the_program_once(strobo):
    script = "trap 'echo caught' INT; echo ready; read -r line; sleep 0.2; exit 7"
    keyboard, terminal = os.openpty()
    command = (strobo.path, "record", "-o", "run.strobo", "--", "sh", "-c", script)

    def take_terminal():
        fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)

    with strobo.start(
        *command, stdin=terminal, start_new_session=True, preexec_fn=take_terminal
    ) as recorder:
        assert recorder.stdout.readline() == "ready\n"
        os.write(keyboard, b"\x03\n")
        output, _ = recorder.communicate(timeout=60)
    os.close(keyboard)
    os.close(terminal)

    assert (output, recorder.returncode) == ("caught\n", 7)


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_ctrl_c_ends_the_program_and_finishes_the_trace(strobo, send):
    with live_recording(strobo) as live:
        live.run_frames(5)
        wait_until(lambda: count_so_far(live.trace, DISPATCHES) == 5)
        send(live.recorder.pid, signal.SIGINT)
        assert live.recorder.wait(timeout=60) == 128 + signal.SIGINT

    assert count_so_far(live.trace, DISPATCHES) == 5
    assert "Ctrl-C" in ending(live.trace)
    assert strobo.run("report", live.trace.path).stderr == ""


def test_a_killed_recorder_leaves_a_readable_trace_and_a_running_program(strobo):
    with live_recording(strobo) as live:
        live.run_frames(5)
        wait_until(lambda: count_so_far(live.trace, DISPATCHES) == 5)
        live.recorder.kill()
        live.run_frames(5)
        output, _ = live.finish()

    assert "results" in output
    assert count_so_far(live.trace, DISPATCHES) == 5
    assert "recorder was killed" in ending(live.trace)


def test_a_full_disk_ends_the_trace_but_not_the_program(strobo):
    with live_recording(strobo) as live:
        live.run_frames(5)
        wait_until(lambda: count_so_far(live.trace, DISPATCHES) == 5)
        room = live.trace.path.stat().st_size + 100
        resource.prlimit(live.recorder.pid, resource.RLIMIT_FSIZE, (room, room))
        live.run_frames(50)
        output, messages = live.finish()

    assert "results" in output
    assert live.recorder.returncode == 125
    assert "Free some space" in messages
    assert count_so_far(live.trace, DISPATCHES) == 5
    assert "disk was full" in ending(live.trace)


def test_a_disk_that_is_full_from_the_start_is_named_as_the_cause(strobo):
    result = strobo.run("record", "-o", "/dev/full", "--", "echo", "ran", status=125)

    assert result.stdout == "ran\n"
    assert "No space left" in result.stderr


def test_a_stalled_recorder_costs_timing_records_that_are_counted(plain_strobo):
    with live_recording(plain_strobo) as live:
        live.run_frames(1)
        live.recorder.send_signal(signal.SIGSTOP)
        live.run_frames(12_000)
        live.recorder.send_signal(signal.SIGCONT)
        live.finish()

    lost = live.trace.value("SELECT sum(count) FROM loss WHERE what = 'timing records'")
    assert live.recorder.returncode == 0
    assert 0 < 12_001 - count_so_far(live.trace, DISPATCHES) <= lost
    assert count_so_far(live.trace, "frame") == 12_001


@pytest.mark.parametrize("calm, flood", [(1, 500_000), (145_000, 100_000)])
def test_a_flood_outlasts_a_stalled_recorder(plain_strobo, calm, flood):
    """The ring's usual room ends after 150,000 zones. If the flood is noticed only after writers
    have gone back to its start, the rest is out of their reach until the recorder has too."""
    program = (plain_strobo.program("marks-flood"), calm, flood)
    with live_recording(plain_strobo, program=program) as live:
        wait_until(lambda: count_so_far(live.trace, "zone") == calm)
        assert live.recorder.stdout.readline() == "done\n"
        live.recorder.send_signal(signal.SIGSTOP)
        live.run_frames(1)
        live.recorder.send_signal(signal.SIGCONT)
        live.finish()

    assert count_so_far(live.trace, "zone") == calm + flood
    assert count_so_far(live.trace, "loss") == 0
