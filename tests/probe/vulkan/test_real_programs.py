"""Other people's programs, unmodified."""

import signal

import pytest

from support import drivers
from support.live import count_so_far, wait_until

FFMPEG = """ffmpeg -v error -init_hw_device vulkan=v -filter_hw_device v
            -f lavfi -i testsrc=s=160x120:d=0.4""".split()


def test_vkcube_gives_a_whole_summary_on_one_screen(plain_strobo, display):
    trace = plain_strobo.record("vkcube", "--c", 100, env=display)
    summary = trace.view()

    assert trace.rows("SELECT count(*), sum(draws), min(source) FROM frame") == [
        (100, 100, "present")
    ]
    assert trace.value("SELECT count(gpu_busy_ns) FROM frame") == 100
    assert trace.value("SELECT count(duration_ns) FROM event WHERE kind = 'pass'") == 100
    times = summary["frame_time"]
    assert 0 < times["median_ns"] <= times["p99_ns"] and times["low_1_percent_fps"] <= times["fps"]
    assert summary["limit"]["bound"] in ("CPU", "GPU", "presentation")
    assert [each["name"] for each in summary["passes"]] == ["500x500 colour + depth"]
    assert len(summary["pipelines"]) == 1
    assert summary["overhead"]["program_thread_ns"] > 0
    assert summary["run"]["lost"] == "nothing"
    assert summary["run"]["ending"] == "exited with status 0"
    assert "FIFO" in trace.value("SELECT value FROM property WHERE key = 'swapchain'")
    assert len(trace.text().splitlines()) <= 50


def test_vkcube_with_every_draw_timed_leaves_validation_silent(plain_strobo, display):
    options = ("--detail", "draws", "--frames", "10-12")
    env = {**display, **drivers.validation("debian")}
    trace = plain_strobo.record("vkcube", "--c", 20, options=options, env=env)

    assert "Validation" not in trace.recording.stdout
    assert (
        trace.column(
            """SELECT number FROM event JOIN frame ON frame.id = event.frame
           WHERE kind = 'draw' AND event.duration_ns > 0 ORDER BY number"""
        )
        == [10, 11, 12]
    )


@pytest.mark.parametrize("name", ["avgblur_vulkan", "libplacebo=w=320:h=240:deband=1"])
def test_ffmpeg_gives_the_same_checksums(plain_strobo, name):
    filters = f"format=yuv420p,hwupload,{name},hwdownload,format=yuv420p"
    command = (*FFMPEG, "-vf", filters, "-f", "framecrc", "-")
    alone = plain_strobo.execute(*command).stdout
    trace = plain_strobo.record(*command, options=("--detail", "draws"))

    assert alone.count("\n0,") == 10
    assert trace.recording.stdout == alone
    assert (
        trace.value("SELECT count(duration_ns) FROM event WHERE kind IN ('dispatch', 'draw')") >= 10
    )
    assert trace.view()["run"]["lost"] == "nothing"


def test_glmark2_on_zink(plain_strobo, display):
    command = ("glmark2", "-s", "160x120", "-b", "shadow:nframes=10")
    trace = plain_strobo.record(*command, env={**display, **drivers.ZINK})

    assert "glmark2 Score" in trace.recording.stdout
    assert trace.value("SELECT count(*) FROM frame") >= 10
    assert (
        trace.value(
            """SELECT count(duration_ns) FROM event JOIN queue ON queue.id = event.queue
           JOIN device ON device.id = queue.device WHERE api = 'vulkan' AND event.kind = 'pass'"""
        )
        >= 20
    )


def test_vkd3d_gears_until_it_is_interrupted(plain_strobo, display):
    trace = plain_strobo.open(plain_strobo.directory / "gears.strobo")
    command = (plain_strobo.path, "record", "-o", trace.path, "--", "vkd3d-gears")

    with plain_strobo.start(*command, env=display) as recorder:
        try:
            wait_until(lambda: count_so_far(trace, "frame") >= 5)
        finally:
            recorder.send_signal(signal.SIGINT)

    assert recorder.returncode == 128 + signal.SIGINT

    # Three gears, each with a flat and a smooth part.
    assert trace.column("SELECT draws FROM frame WHERE number BETWEEN 1 AND 4") == [6] * 4
    assert trace.value("SELECT count(duration_ns) FROM event WHERE kind = 'pass'") >= 4
    assert "Ctrl-C" in trace.view()["run"]["ending"]
