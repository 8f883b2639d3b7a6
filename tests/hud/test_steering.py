"""Presets, the config file, the keys, `strobo ctl hud` and strobo.h."""

import os
import signal

import pytest

from support.hud import MARGIN, WIDTH, WINDOW, panel_box, shown, white_windows, write_config
from support.live import count_so_far, wait_until


def is_minimal(box):
    return box and box[3] - box[1] < 40


def is_tall(box):
    return box and box[3] - box[1] > 150


def is_hidden(box):
    return box is None


def test_the_rate_on_screen_is_the_programs(plain_strobo, display):
    """It is at most 8.3, and a loaded machine can only slow the program down."""
    write_config(plain_strobo, "preset = minimal\nscale = 1.4")
    with shown(plain_strobo, display, "hud", *white_windows(plain_strobo)) as hud:
        hud.order("pause 120")
        hud.wait_for_text(r"^[4-8]\.\d ?FPS", (11, 11, 372, 60))


def test_passes_and_memory_are_shown_by_name(plain_strobo, display):
    write_config(plain_strobo, "preset = mine\n[mine]\npasses 1\nmemory\ncounter process_rss")
    program = white_windows(plain_strobo, label="Night sky \x1b%s%n")
    with shown(plain_strobo, display, "hud", *program) as hud:
        hud.wait_for_text(r"Night sky.*s\n.*GPU memory.* of [\d.]+ ?G.B.*process.rss +[\d.]+ ?M.B")


def test_keys_steer_it_and_still_reach_the_program(strobo, display):
    trace = strobo.open(strobo.directory / "run.strobo")
    options = ("-o", trace.path, "--hud=minimal", "--allow", "framebuffer")
    write_config(strobo, "toggle-key = ctrl+h")
    with shown(strobo, display, "record", *options, *white_windows(strobo)) as hud:
        strobo.execute("xdotool", "mousemove", 300, 300, env=display)
        hud.wait_for_panel(is_minimal)
        hud.press("shift+F11")
        hud.wait_for_panel(is_tall)
        for chord in ("h", "shift+F12", "ctrl+h"):
            hud.press(chord)
        hud.wait_for_panel(is_hidden)
        assert hud.order("keys") == ["7"]

        def is_told(chord, text):
            hud.press(chord)
            hud.wait_for_text(text, (MARGIN, MARGIN, MARGIN + WIDTH, 35))

        is_told("shift+F10", "Took snapshot live-1")
        is_told("shift+F9", "Capturing 1 frame")
        wait_until(lambda: count_so_far(trace, "image") == 1)
        hud.finish()

    assert trace.column("SELECT name FROM snapshot") == ["live-1"]


@pytest.mark.parametrize("options", [(), ("--hud",)], ids=["without a HUD", "with one"])
def test_the_capture_key_saves_the_flight_recorder(plain_strobo, display, options):
    command = ("record", "-o", "run.strobo", "--keep", "2s", *options)
    with shown(plain_strobo, display, *command, *white_windows(plain_strobo)) as hud:
        hud.wait_for_panel(bool if options else is_hidden)
        hud.press("shift+F9")
        wait_until(lambda: list(plain_strobo.directory.glob("run-*.strobo")))
        hud.finish()

    saved = plain_strobo.open(min(plain_strobo.directory.glob("run-*.strobo")))
    assert saved.value("SELECT count(*) FROM frame") > 0


def test_a_key_that_needs_a_trace_says_so(plain_strobo, display):
    with shown(plain_strobo, display, "hud", *white_windows(plain_strobo)) as hud:
        hud.wait_for_panel()
        hud.press("shift+F10")
        assert "writes no trace" in hud.recorder.stderr.readline()


def test_a_program_switches_it_and_reads_its_values(strobo, display):
    def has_all(values):
        passes = [name for name in values if name.startswith("pass:sky")]
        return passes and values.get("gpu_time", 0) > 0 and "gpu_memory" in values

    with shown(strobo, display, "hud", "--preset", "off", *white_windows(strobo)) as hud:
        wait_until(lambda: has_all(hud.values()))
        values = hud.values()
        hud.wait_for_panel(is_hidden)
        for line, condition in (
            ("show 1", is_tall),
            ("preset minimal", is_minimal),
            ("preset", is_tall),
            ("show 0", is_hidden),
        ):
            hud.order(line)
            hud.wait_for_panel(condition)

    assert values["fps"] == pytest.approx(1e9 / values["frame_time"])
    assert 0 < values["low_1_percent_fps"] <= values["fps"]


def test_ctl_steers_it(plain_strobo, display):
    def steer(*words, status=0):
        order = ("ctl", "--process", hud.recorder.pid, "hud", *words)
        return plain_strobo.run(*order, env={"TMPDIR": plain_strobo.directory}, status=status)

    with shown(plain_strobo, display, "hud", *white_windows(plain_strobo)) as hud:
        hud.wait_for_panel(is_tall)
        steer("off")
        hud.wait_for_panel(is_hidden)
        steer("minimal")
        hud.wait_for_panel(is_minimal)
        assert "minimal|frame|passes" in steer("nonesuch", status=2).stderr


def test_scale_makes_larger_text_that_is_just_as_sharp(plain_strobo, display):
    write_config(plain_strobo, "scale = 2.5\nposition = centre\n[frame]\nfps")
    with shown(plain_strobo, display, "hud", *white_windows(plain_strobo)) as hud:
        hud.order(f"resize 800 {WINDOW}")
        picture = hud.wait_for_panel(lambda box: box and box[0] > 0, (0, 0, 800, WINDOW))
        left, top, right, bottom = panel_box(picture)
        hud.wait_for_text(r"\d+ ?FPS", (left, top, right, bottom))

    histogram = picture.crop((left, top, right, bottom)).convert("L").histogram()
    assert right - left == pytest.approx(2.5 * WIDTH, abs=1)
    assert (left + right, top + bottom) == pytest.approx((800, WINDOW), abs=1)
    assert sum(histogram[185:]) > 1.5 * sum(
        histogram[55:185]
    )  # whole pixels of text, and its edges


def test_it_goes_when_the_recorder_stops_answering(plain_strobo, display):
    with shown(plain_strobo, display, "hud", *white_windows(plain_strobo)) as hud:
        hud.wait_for_panel()
        os.kill(hud.recorder.pid, signal.SIGSTOP)
        hud.wait_for_panel(is_hidden)


def test_a_mistake_in_the_config_names_file_and_line_before_anything_runs(strobo):
    path = write_config(strobo, "scale = 2\n\n[mine]\nfps\nframetime\n")
    result = strobo.run("hud", "--config", path, "--", "touch", "ran", status=2)

    assert f"{path}, line 5: there is no item 'frametime'." in result.stderr
    assert "frame-time" in result.stderr and not (strobo.directory / "ran").exists()
    assert "absent cannot be read" in strobo.run("hud", "--config=absent", "true", status=2).stderr


def test_it_exits_as_the_program_did(strobo):
    env = {"XDG_CONFIG_HOME": strobo.directory}
    assert "no HUD" in strobo.run("hud", "--", "sh", "-c", "exit 7", status=7, env=env).stderr
