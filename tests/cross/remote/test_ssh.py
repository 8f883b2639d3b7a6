"""`record --ssh`, against the server of conftest.py."""

import contextlib
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from support.architectures import AARCH64
from support.live import LiveRecording, count_so_far, wait_until
from support.recipes import recipe
from support.viewer import Viewer


@pytest.fixture
def station(strobo, board):
    """Each build in turn, at both ends."""
    strobo.environment["PATH"] = f"{board.tools}:{strobo.environment['PATH']}"
    strobo.ssh = ("--ssh", "board", "--remote-strobo", strobo.path)
    yield strobo
    wait_until(lambda: not any(board.scratch.iterdir()))


@pytest.fixture
def plain_station(plain_strobo, board):
    """The plain build, which is also on the board's PATH."""
    plain_strobo.environment["PATH"] = f"{board.tools}:{plain_strobo.path.parent}:/usr/bin:/bin"
    plain_strobo.ssh = ("--ssh", "board")
    return plain_strobo


@contextlib.contextmanager
def running(station, *options, program=None):
    """A recording in a process group of its own, as a terminal would have it."""
    program = program or (station.program("vulkan-scenes"), "on-demand")
    command = (station.path, "record", *station.ssh, "-o", "run.strobo", *options, "--", *program)
    with station.start(*command, stdin=subprocess.PIPE, start_new_session=True) as recorder:
        try:
            yield LiveRecording(recorder, station.open(station.directory / "run.strobo"))
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(recorder.pid, signal.SIGKILL)


def test_options_reach_the_board_and_the_trace_comes_back(station, board):
    options = (*station.ssh, "--detail", "draws", "--frame-label", "it's $HOME; `x`", "--stacks")
    trace = station.record(station.program("gl-work"), "everything", options=options)

    assert trace.value("SELECT count(duration_ns) FROM event WHERE kind = 'draw'") == 15
    assert trace.value("SELECT value FROM meta WHERE key = 'frame_label'") == "it's $HOME; `x`"
    assert trace.value("SELECT value FROM meta WHERE key = 'exit_status'") == "0"
    assert trace.recording.stderr.endswith(f"strobo report {trace.path}\n")
    assert list(board.home.glob("*.strobo")) == []


def test_the_program_keeps_its_arguments_streams_and_status(station):
    words = ["", "two words", "$(id)", "'\"\\", "line\nbreak", "*", "--ssh"]
    script = 'printf "[%s]" "$@" >&2; id -un; cat; exit 3'
    data = os.urandom(300_000).hex()
    (station.directory / "input").write_text(data)
    with open(station.directory / "input") as stdin:
        trace = station.record(
            "sh", "-c", script, "sh", *words, options=station.ssh, stdin=stdin, status=3
        )

    assert trace.recording.stdout == "pi\n" + data
    assert trace.recording.stderr.startswith("".join(f"[{word}]" for word in words))


def test_ctrl_c_reaches_a_scripts_child_though_input_is_waiting(station):
    script = (
        '"$0" five-dispatches; python3 -uc "import time; print(1); time.sleep(600)"; echo survived'
    )
    program = ("sh", "-c", script, station.program("vulkan-scenes"))
    with running(station, program=program) as run:
        assert "1\n" in iter(run.recorder.stdout.readline, "")
        os.set_blocking(run.recorder.stdin.fileno(), False)
        with contextlib.suppress(BlockingIOError):
            while True:
                os.write(run.recorder.stdin.fileno(), bytes(4096))
        os.killpg(run.recorder.pid, signal.SIGINT)
        output, messages = run.finish()

    assert (run.recorder.returncode, output) == (128 + signal.SIGINT, "")
    assert messages.count("KeyboardInterrupt") == 1
    assert "Ctrl-C" in run.trace.value("SELECT value FROM meta WHERE key = 'ending'")
    assert run.trace.view()["work"]["dispatches"] == 5


def test_a_broken_connection_leaves_what_had_come_and_ends_the_program(station):
    with running(station) as run:
        run.run_frames(7)
        wait_until(lambda: count_so_far(run.trace, "frame") == 7)
        program = Path(f"/proc/{run.trace.value('SELECT pid FROM process')}")
        pid = run.recorder.pid
        os.kill(int(Path(f"/proc/{pid}/task/{pid}/children").read_text()), signal.SIGKILL)
        _, messages = run.finish()

    assert run.recorder.returncode == 125 and "the connection to board broke" in messages
    assert run.trace.value("SELECT count(*) FROM frame") == 7
    wait_until(lambda: not program.exists())


def test_the_live_view_is_served_here_and_steers_the_board(station):
    with running(station, "--live", "--no-browser") as run:
        viewer = Viewer(re.search(r"http\S+", run.recorder.stderr.readline())[0])
        run.run_frames(4)
        wait_until(lambda: b"[4]" in viewer.query("SELECT count(*) FROM frame").body)
        reply = viewer.request("/api/control", method="POST", order="snapshot", subject="menu")
        run.finish()

    assert (reply.status, run.recorder.returncode) == (200, 0)
    assert run.trace.column("SELECT name FROM snapshot") == ["menu"]


def test_saves_of_the_flight_recorder_arrive_at_once_and_replace_nothing(station):
    (station.directory / "run-1.strobo").write_text("older")
    with running(station, "--keep", "1h", "--after", "0s") as run:
        for number, frames in ((2, 3), (3, 6)):
            run.run_frames(3)
            station.run("ctl", "capture", "--process", run.recorder.pid)
            said = next(line for line in run.recorder.stderr if line.startswith("strobo: saved"))

            assert f"saved run-{number}.strobo" in said
            assert count_so_far(station.open(f"run-{number}.strobo"), "frame") == frames
        _, messages = run.finish()

    assert "nothing was saved" not in messages
    assert (station.directory / "run-1.strobo").read_text() == "older"
    assert not run.trace.path.exists()


@pytest.mark.parametrize(
    "options, program, status, message",
    [
        (("--ssh", "stranger"), "true", 2, "ssh could not log in to stranger"),
        (
            ("--ssh", "board", "--remote-strobo", "absent"),
            "true",
            2,
            "absent did not start recording on board",
        ),
        (("--ssh", "board"), "absent", 127, "on board: cannot run absent"),
        (("--ssh", "board"), "false", 1, "run.strobo was left as it was"),
        (("--ssh", "-oProxyCommand=touch x"), "true", 2, "--ssh takes a host"),
        (("--remote-strobo", "strobo"), "true", 2, "needs --ssh"),
    ],
)
def test_a_failure_is_explained_and_spares_an_older_trace(
    plain_station, options, program, status, message
):
    older = plain_station.directory / "run.strobo"
    older.write_text("older")
    result = plain_station.run("record", "-o", "run.strobo", *options, "--", program, status=status)

    assert message in result.stderr
    assert list(plain_station.directory.iterdir()) == [older]
    assert older.read_text() == "older"


def test_a_file_that_an_option_names_is_the_boards(plain_station, board):
    (board.home / "hud.conf").write_text("")
    options = (*plain_station.ssh, "--hud", "--hud-config", "hud.conf")

    assert plain_station.record("echo", "ran", options=options).recording.stdout == "ran\n"


def install_script(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def test_what_the_boards_shell_prints_first_does_no_harm(plain_station, board):
    install_script(board.home / "bin/chatty", 'printf "Welcome\\n\\001strobo"; exec strobo "$@"')
    options = ("--ssh", "board", "--remote-strobo", "chatty")
    trace = plain_station.record("echo", "hello", options=options)

    assert trace.recording.stdout == "hello\n"


def test_the_recipe_for_a_remote_machine(plain_station, board):
    install_script(board.home / "game", "exec strobo-demo --frames 20 --size 64x36")
    output = plain_station.execute("sh", "-ec", recipe("remote.md", "A remote machine")).stdout

    assert re.search(r"^ +19 ", output, re.M) and "sky" in output


def test_the_recipe_for_an_arm_board(plain_station, board):
    """The board's programs are started through qemu, where a real one would run them itself."""
    packages = plain_station.directory / "build/packages"
    configuration = AARCH64.build.directory / "CPackConfig.cmake"
    plain_station.execute("cpack", "--config", configuration, "-G", "TGZ", "-B", packages)
    emulated = " ".join(map(str, AARCH64.launcher))
    install_script(board.home / "bin/emulated", f'exec {emulated} strobo/bin/strobo "$@"')
    install_script(
        board.home / "kiosk", "exec " + " ".join(map(str, AARCH64.command("gl-work", "everything")))
    )

    steps = recipe("remote.md", "An ARM board").replace("./dev package", ":")
    plain_station.execute(
        "sh", "-ec", steps.replace("-strobo strobo/bin/strobo", "-strobo emulated")
    )
    trace = plain_station.open("board.strobo")

    assert "aarch64" in trace.value("SELECT value FROM meta WHERE key = 'kernel'")
    assert trace.value("SELECT count(*) FROM frame") == 5
