"""The flight recorder. A pause between two runs of frames makes one slow frame."""

import json
import os
import signal
import time

import pytest

from support.live import endless_demo, live_recording, wait_until
from support.vulkan import mock_driver

ENDING = "SELECT value FROM meta WHERE key = 'ending'"
AT_ONCE = ("--after", "0s", "--arm", "0s")


def saved(strobo):
    return sorted(path.name for path in strobo.directory.glob("*.strobo"))


def next_save(live):
    return live.trace.strobo.open(live.hear(r"saved (\S+\.strobo)")[1])


def listed(live, column):
    """What `ctl list` says of the program; 0 until it has started."""
    contexts = json.loads(live.ctl("list", "--format", "json").stdout)["contexts"]
    return (contexts and contexts[0][column]) or 0


def let_frames_pass(live, count):
    wanted = listed(live, "frames") + count
    wait_until(lambda: listed(live, "frames") >= wanted)


def pause_a_frame(live, seconds):
    time.sleep(seconds)
    live.run_frames(1)


def test_a_save_holds_the_recent_past_and_what_followed(strobo):
    with live_recording(strobo, options=("--keep", "1h", "--after", "1h")) as live:
        live.run_frames(5)
        live.ctl("capture")
        live.run_frames(3)
        live.finish()

    assert saved(strobo) == ["live-1.strobo"]
    trace = strobo.open("live-1.strobo")
    assert trace.column("SELECT number FROM frame ORDER BY 1") == list(range(8))
    assert trace.value("SELECT count(*) FROM event WHERE kind = 'dispatch'") == 8
    assert strobo.run("report", trace.path).stderr == ""


def test_what_is_older_than_keep_is_left_out(strobo):
    with live_recording(strobo, options=("--keep", "300ms", "--after", "1h")) as live:
        live.run_frames(5)
        time.sleep(0.5)
        live.ctl("capture")
        live.run_frames(3)
        live.finish()

    trace = strobo.open("live-1.strobo")
    assert trace.column("SELECT number FROM frame ORDER BY 1") == [6, 7]
    assert trace.value("SELECT count(*) FROM event WHERE kind = 'dispatch'") == 3
    assert trace.value("SELECT count(*) FROM device WHERE start_ns = 0") == 1
    assert int(trace.value("SELECT value FROM meta WHERE key = 'run_offset_ns'")) >= 2e8


def test_a_slow_frame_saves_itself_to_a_new_number(strobo):
    (strobo.directory / "live-1.strobo").write_text("an earlier run's")
    options = ("--keep", "100ms", "--trigger", "700ms", "--cooldown", "0s", *AT_ONCE)
    with live_recording(strobo, options=options) as live:
        live.run_frames(1)
        time.sleep(0.1)
        live.run_frames(3)
        pause_a_frame(live, 0.8)
        trace = next_save(live)
        live.finish()

    assert trace.path.endswith("live-2.strobo")
    assert (strobo.directory / "live-1.strobo").read_text() == "an earlier run's"
    assert "frame 4 took" in trace.value(ENDING)
    assert trace.value("SELECT duration_ns FROM frame WHERE number = 4") >= 8e8


@pytest.mark.parametrize(
    ("options", "count"),
    [
        (("--arm", "0s", "--cooldown", "0s"), range(2, 21)),
        (("--arm", "1h", "--cooldown", "0s"), [0]),
        (("--arm", "0s", "--cooldown", "1h"), [1]),
        (("--arm", "0s", "--cooldown", "0s", "--saves", "1"), [1]),
    ],
)
def test_a_loading_screen_does_not_flood_the_disk(plain_strobo, options, count):
    options = ("--trigger", "20ms", "--after", "0s", *options)
    with live_recording(plain_strobo, options=options) as live:
        for _ in range(10):
            pause_a_frame(live, 0.1)
        _, said = live.finish()

    assert len(saved(plain_strobo)) in count
    assert ("nothing was saved" in said) == (count == [0])


@pytest.mark.parametrize("ending", ["stop", "duration"])
def test_nothing_is_saved_once_collecting_has_ended(plain_strobo, ending):
    options = ("--trigger", "500ms", *AT_ONCE, *(["--duration", "400ms"] * (ending == "duration")))
    with live_recording(plain_strobo, options=options) as live:
        live.run_frames(1)
        if ending == "stop":
            live.ctl("stop")
        pause_a_frame(live, 0.1)
        pause_a_frame(live, 0.6)
        live.finish()

    # On a busy machine, a frame before the stop may have been slow too.
    for name in saved(plain_strobo):
        assert "frame 0 took" in plain_strobo.open(name).value(ENDING)


def test_names_and_barriers_outlast_a_flood_of_new_ones(strobo):
    """The floods make the recorder weed, and the pauses make what came before them stale."""
    options = ("--keep", "100ms", "--after", "1h")
    program = [strobo.program("record-inventor")]
    with live_recording(strobo, options=options, program=program, env=mock_driver(strobo)) as live:
        live.run_frames(1)
        for pause in (0, 2.2, 0.2):
            time.sleep(pause)
            live.run_frames(-20_000)
        time.sleep(0.2)
        live.ctl("capture")
        live.run_frames(2)
        live.finish()

    trace = strobo.open("live-1.strobo")
    barriers = (
        "SELECT e.label, r.name FROM event e JOIN barrier b USING (state)"
        " JOIN resource r ON r.id = b.resource"
    )
    assert trace.rows(barriers) == [("guard", "terrain")] * 2
    assert trace.value("SELECT count(*) FROM barrier") <= 40_001, "the first flood's are gone"


def test_a_crash_saves_its_last_frames(strobo):
    program = (strobo.program("vulkan-scenes"), "dies", int(signal.SIGKILL))
    options = ("--keep", "1m")
    strobo.record(*program, options=options, env=mock_driver(strobo), status=128 + signal.SIGKILL)

    trace = strobo.open("run1-1.strobo")
    assert trace.value("SELECT count(*) FROM frame") == 5
    assert "SIGKILL" in trace.value(ENDING)


@pytest.mark.parametrize(("keep", "is_kept"), [("1h", True), ("300ms", False)])
def test_measured_shaders_are_kept_only_as_long_as_their_frame(plain_strobo, keep, is_kept):
    options = ("--keep", keep, "--capture", "shaders", "--frames", "1")
    with live_recording(plain_strobo, options=options, program=endless_demo(plain_strobo)) as live:
        for _ in range(2):
            let_frames_pass(live, 10)
            time.sleep(1)
        assert (pid := listed(live, "pid"))
        os.kill(pid, signal.SIGKILL)
        trace = next_save(live)

    for table in ("shader_profile", "shader_block", "shader_instruction", "wave"):
        assert bool(trace.value(f"SELECT count(*) FROM {table}")) == is_kept, table


def test_a_saved_heatmap_has_its_tiles_and_their_shares(plain_strobo):
    options = ("--keep", "1h", "--capture", "heatmap", "--frames", "1")
    with live_recording(plain_strobo, options=options, program=endless_demo(plain_strobo)) as live:
        let_frames_pass(live, 10)
        time.sleep(1)
        live.ctl("capture")
        live.interrupt()

    trace = plain_strobo.open("live-1.strobo")
    ticks = trace.value(
        "SELECT sum(ticks) FROM tile WHERE image IN (SELECT id FROM image WHERE event)"
    )
    assert ticks > 0
    assert trace.value("SELECT sum(ticks) FROM tile_share") == ticks


def test_memory_and_pictures_are_whole_long_after_they_were_made(plain_strobo):
    options = ("--keep", "500ms", "--after", "1h", "--allow", "framebuffer")
    program = endless_demo(plain_strobo, "--leak")
    with live_recording(plain_strobo, options=options, program=program) as live:
        let_frames_pass(live, 20)
        time.sleep(1)
        live.ctl("capture")
        let_frames_pass(live, 8)
        live.interrupt()

    trace = plain_strobo.open("live-1.strobo")
    first, last = trace.rows("SELECT min(number), max(number) FROM frame")[0]
    leaked = (
        "SELECT count(*) FROM resource r JOIN binding b ON b.resource = r.id"
        " WHERE name = 'leaked particles'"
    )
    assert first > 0
    assert trace.value(leaked) - last in (1, 2)
    assert (
        trace.value("SELECT count(*) FROM event WHERE pipeline NOT IN (SELECT id FROM pipeline)")
        == 0
    )
    plain_strobo.run("images", trace.path, "-o", "pictures")
    assert len(list(plain_strobo.directory.glob("pictures/*.png"))) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--keep", "0s"), "above zero"),
        (("--keep", "10"), "--keep"),
        (("--cooldown", "1s"), "needs --trigger"),
        (("--keep", "1s", "--live"), "--hud"),
        (("--keep", "1s", "-o", "nowhere/run.strobo"), "cannot write nowhere/"),
    ],
)
def test_wrong_options_are_refused_before_the_program_runs(strobo, options, message):
    assert message in strobo.run("record", *options, "--", "touch", "ran", status=2).stderr
    assert not (strobo.directory / "ran").exists()
