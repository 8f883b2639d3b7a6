"""`strobo ctl` on a running recording."""

import json
import os
import socket
import stat
import time

import pytest

from support.live import count_so_far, endless_demo, live_recording, wait_until
from support.noise import may_be_disturbed

DRAWN_FRAMES = (
    "SELECT DISTINCT f.number FROM event e JOIN frame f ON f.id = e.frame"
    " WHERE e.kind = 'draw' ORDER BY 1"
)


def wait_for(live, rows, count=1):
    wait_until(lambda: count_so_far(live.trace, rows) >= count)


def run_on(live, frames):
    wait_for(live, "frame", count_so_far(live.trace, "frame") + frames)


def test_list_names_the_process_its_context_and_what_may_be_captured(strobo):
    with live_recording(strobo, options=("--allow", "targets,framebuffer")) as live:
        live.run_frames(3)
        wait_for(live, "frame", 3)
        (context,) = json.loads(live.ctl("list", "--format", "json").stdout)["contexts"]
        live.finish()

    assert (context["pid"], context["device"]) == live.trace.rows(
        "SELECT pid, d.id FROM process p JOIN device d ON d.process = p.id"
    )[0]
    assert (context["program"], context["api"], context["frames"]) == ("vulkan-scenes", "vulkan", 3)
    assert context["allowed"] == "framebuffer,targets"


def test_a_snapshot_lies_between_the_frames_around_it(strobo):
    name = "a 'level'; \x1b[2J"
    with live_recording(strobo) as live:
        live.run_frames(2)
        said = live.ctl("snapshot", name).stderr
        live.ctl("snapshot")
        live.run_frames(1)
        live.finish()

    assert "\x1b" not in said
    assert live.trace.rows(
        "SELECT s.name, count(*) FROM snapshot s JOIN frame f"
        " ON f.start_ns + f.duration_ns < s.time_ns GROUP BY 1 ORDER BY 1"
    ) == [(name, 2), ("live-1", 2)]


def test_detail_is_raised_for_so_many_frames(strobo):
    with live_recording(strobo, options=("--detail", "frames")) as live:
        live.run_frames(3)
        live.ctl("detail", "passes", "--count", 4)
        live.run_frames(12)
        live.finish()

    listed = "SELECT f.number FROM event e JOIN frame f ON f.id = e.frame WHERE kind = 'dispatch'"
    assert sorted(live.trace.column(listed)) == [6, 7, 8, 9]


def test_draws_and_pictures_are_taken_on_demand_alone(plain_strobo):
    options = ("--allow", "framebuffer,heatmap")
    with live_recording(plain_strobo, options=options, program=endless_demo(plain_strobo)) as live:
        wait_for(live, "frame", 8)
        assert count_so_far(live.trace, "image") == 0
        live.ctl("capture", "framebuffer", "--scale", "50")
        wait_for(live, "image")
        live.ctl("capture", "heatmap", "--count", 2)
        wait_for(live, "image WHERE kind = 'heatmap' AND event IS NULL", 2)
        live.ctl("detail", "draws", "--count", 3)
        wait_for(live, "event WHERE kind = 'draw'")
        run_on(live, 8)
        live.interrupt()

    trace = live.trace
    assert trace.rows("SELECT width, height FROM image WHERE kind = 'framebuffer'") == [(16, 9)]
    assert trace.value("SELECT count(DISTINCT frame) FROM image WHERE kind = 'heatmap'") == 2
    first, *rest = trace.column(DRAWN_FRAMES)
    assert rest == [first + 1, first + 2]
    assert trace.value("SELECT disturbed FROM frame ORDER BY number DESC LIMIT 1") == 0


def test_buffers_that_were_recorded_once_answer_what_was_allowed(plain_strobo, display):
    options = ("--allow", "draws,heatmap")
    cube = ("vkcube", "--width", 64, "--height", 64)
    with live_recording(plain_strobo, options=options, program=cube, env=display) as live:
        wait_for(live, "frame", 8)
        live.ctl("capture")
        live.ctl("detail", "draws", "--count", 2)
        wait_for(live, "tile WHERE ticks > 0")
        wait_for(live, "event WHERE kind = 'draw'", 2)
        run_on(live, 8)
        live.interrupt()

    assert len(live.trace.column(DRAWN_FRAMES)) == 2
    assert live.trace.value("SELECT count(DISTINCT frame) FROM image") == 1


def test_a_gl_program_is_steered_alike(plain_strobo, display):
    program = ("glmark2-es2", "-s", "64x48", "-b", "build", "--run-forever")
    options = ("--allow", "framebuffer")
    with live_recording(plain_strobo, options=options, program=program, env=display) as live:
        wait_for(live, "frame", 3)
        live.ctl("capture")
        live.ctl("detail", "draws", "--count", 2)
        wait_for(live, "image")
        wait_for(live, "event WHERE kind = 'draw'", 2)
        run_on(live, 8)
        live.interrupt()

    assert live.trace.rows("SELECT width, height FROM image") == [(64, 48)]
    assert len(live.trace.column(DRAWN_FRAMES)) == 2


def test_stop_finishes_the_trace_while_the_program_runs_on(strobo):
    def is_finished():
        return count_so_far(live.trace, "meta WHERE key = 'ending'")

    with live_recording(strobo) as live:
        live.run_frames(5)
        live.ctl("stop")
        wait_until(is_finished)
        live.run_frames(5)
        assert "stopped collecting" in live.ctl("snapshot", status=2).stderr
        assert strobo.run("report", live.trace.path).stderr == ""
        live.finish()

    assert live.recorder.returncode == 0
    assert live.trace.value("SELECT count(*) FROM frame") == 5


@may_be_disturbed
def test_a_delay_leaves_out_early_timing_and_keeps_the_objects(plain_strobo):
    """The demo must have started before the period is over."""
    program = endless_demo(plain_strobo, "--leak")
    options = ("--delay", "1500ms", "--duration", "2500ms")
    with live_recording(plain_strobo, options=options, program=program) as live:
        wait_for(live, "meta WHERE key = 'ending'")
        live.interrupt()

    trace = live.trace
    for table in ("frame", "call", "event"):
        outside = f"SELECT count(*) FROM {table} WHERE start_ns NOT BETWEEN 1.5e9 AND 4e9"
        assert trace.value(outside) == 0
    assert trace.value("SELECT count(*) FROM event WHERE call NOT IN (SELECT id FROM call)") == 0
    leaked = trace.value("SELECT count(*) FROM resource WHERE name = 'leaked particles'")
    numbers = trace.column("SELECT number FROM frame ORDER BY 1")
    assert numbers and leaked >= numbers[-1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("capture",), "--allow"),
        (("capture", "pixels"), "framebuffer"),
        (("hud", "off"), "--hud"),
        (("detail", "all"), "frames, passes or draws"),
        (("detail", "draws", "--count", "0"), "at least 1"),
        (("stop", "--scale", "5"), "does not go with stop"),
        (("snapshot", "x" * 300), "at most 255 bytes"),
        (("pause",), "list|snapshot"),
    ],
)
def test_an_order_that_cannot_be_carried_out_says_why(plain_strobo, words, message):
    with live_recording(plain_strobo) as live:
        live.run_frames(1)
        assert message in live.ctl(*words, status=2).stderr
        live.finish()


def test_of_two_recordings_one_must_be_picked(plain_strobo):
    env = {"TMPDIR": plain_strobo.directory}
    with live_recording(plain_strobo, "a.strobo") as a, live_recording(
        plain_strobo, "b.strobo"
    ) as b:
        a.run_frames(1)
        b.run_frames(1)
        assert "--process" in plain_strobo.run("ctl", "snapshot", env=env, status=2).stderr
        (context,) = json.loads(b.ctl("list", "--format", "json").stdout)["contexts"]
        plain_strobo.run("ctl", "snapshot", "--process", context["pid"], env=env)
        a.finish()
        b.finish()

    assert [each.trace.value("SELECT count(*) FROM snapshot") for each in (a, b)] == [0, 1]


def test_a_recorded_script_steers_its_own_recording(strobo):
    trace = strobo.record("sh", "-c", '"$0" ctl snapshot loaded', strobo.path)
    assert trace.column("SELECT name FROM snapshot") == ["loaded"]


def control_socket(strobo):
    (path,) = strobo.directory.glob("strobo-*/control")
    return path


def is_answered(path, message):
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as asker:
        asker.connect(str(path))
        try:
            asker.send(message)
            return bool(asker.recv(1 << 16))
        except ConnectionError:
            return False


def test_only_the_same_user_reaches_the_control_socket(plain_strobo):
    with live_recording(plain_strobo) as live:
        live.run_frames(1)
        path = control_socket(plain_strobo)
        assert [stat.S_IMODE(each.stat().st_mode) for each in (path.parent, path)] == [0o700, 0o600]
        assert is_answered(path, b"?")

        # Even with the permissions opened, the recorder asks the kernel who is calling.
        if os.geteuid() == 0:
            path.chmod(0o777)
            handle = os.open(path, os.O_PATH)
            os.seteuid(65534)
            try:
                answered = is_answered(f"/proc/self/fd/{handle}", b"?")
            finally:
                os.seteuid(0)
                os.close(handle)
            assert not answered
        live.finish()


def test_a_silent_asker_holds_up_nobody(strobo):
    with live_recording(strobo) as live:
        live.run_frames(1)
        with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as silent:
            silent.connect(str(control_socket(strobo)))
            time.sleep(0.05)
            live.ctl("snapshot", "heard")
        live.finish()
    assert live.trace.column("SELECT name FROM snapshot") == ["heard"]
