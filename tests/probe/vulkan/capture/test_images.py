"""Captured framebuffers and targets, against the programs' own readback."""

import math
import signal
import struct
import time

import pytest

from support import drivers
from support.live import live_recording
from support.noise import may_be_disturbed
from support.pictures import DEFAULT_FRAME, EVERY_CAPTURE, capture, save_pngs

# Each target that the program cannot read, and one that it can which holds the same.
STAND_INS = {
    "samples": "samples resolved",
    "depth samples": "depth samples resolved",
    "stencil samples": "stencil samples resolved",
    "private": "rgba",
}


def test_every_kind_of_target_equals_the_programs_readback(validated_strobo):
    captured = capture(validated_strobo, "targets")
    saved = {}
    for image in captured.images(kind="target", reason=None):
        assert (image["width"], image["height"], image["number"]) == (50, 30, DEFAULT_FRAME)
        assert image["event_kind"] == "pass" and image["resource_name"].startswith(image["label"])
        saved[image["resource_name"]] = saved.get(image["resource_name"], b"") + image["bytes"]

    assert saved.pop("imageless") == saved.pop("stated") == bytes([0, 255, 0, 255]) * 50 * 30
    assert len(saved.keys() - {"three floats"}) == 21
    assert captured.readback("rgba") != captured.readback("rgba", DEFAULT_FRAME - 1)
    for name, texels in saved.items():
        assert texels == captured.readback(STAND_INS.get(name, name)), name
    assert [image["layer"] for image in captured.images(resource_name="layers")] == [1, 2, 3]
    assert captured.disturbed() == [DEFAULT_FRAME]


def test_depth_is_saved_where_stencil_has_a_layout_of_its_own(validated_strobo):
    captured = capture(validated_strobo, "layouts", options=("--capture", "targets"))
    saved = {image["resource_name"]: image["bytes"] for image in captured.images()}

    assert saved == dict.fromkeys(["dynamic", "samples", "resolved"], struct.pack("f", 0.25) * 32)


def test_views_of_a_plane_and_of_compressed_blocks_are_left_alone(plain_strobo):
    env = {**drivers.lavapipe("current"), **drivers.validation("current")}
    program = plain_strobo.program("capture-views")
    trace = plain_strobo.record(program, options=("--capture", "targets"), env=env)

    assert trace.recording.stdout == ""
    assert trace.column("SELECT reason FROM image ORDER BY id") == [
        "it is a plane of a video image",
        "it is a view of compressed blocks",
    ]


def test_unreadable_targets_are_listed_with_the_reason(plain_strobo):
    trace = capture(plain_strobo, "targets", options=("--capture", "targets")).trace
    reasons = {
        row["resource_name"]: row["reason"]
        for row in trace.view("images")["images"]
        if row["reason"]
    }
    complaints = plain_strobo.run("images", trace.path, "-o", "pngs").stderr

    assert reasons == {
        "transient": "it is transient, so it may have no memory",
        "discarded": "the pass does not store it",
    }
    assert all(reason in complaints for reason in reasons.values())


def test_saved_files_have_the_colours_that_were_rendered(plain_strobo):
    captured = capture(plain_strobo, "targets")
    pngs = save_pngs(captured.trace)

    def png(name):
        return pngs[captured.image(kind="target", resource_name=name)["id"]]

    # The triangle leaves the lower left corner as it was cleared.
    for name in ("rgba", "bgra", "red", "ten bits", "mip"):
        assert png(name).getpixel((0, 29)) == (pytest.approx(128, abs=1), 0, 0, 255), name
    for name in ("rgba srgb", "bgra srgb", "small floats", "halves", "floats"):
        assert png(name).getpixel((0, 29)) == (pytest.approx(188, abs=1), 0, 0, 255), name

    assert png("rgba").tobytes() == png("bgra").tobytes() == captured.readback("rgba")
    assert png("halves").getpixel((40, 3)) == pytest.approx(
        png("rgba srgb").getpixel((40, 3)), abs=1
    )
    for name in ("depth 16", "depth 32", "depth and stencil", "depth samples"):
        greys = [png(name).getpixel((49, y))[0] for y in (0, 10, 20)]
        assert 0 == greys[0] < greys[1] < greys[2] < png(name).getpixel((0, 29))[0] == 255


def test_without_a_swapchain_the_framebuffer_is_the_last_stored_colour_target(validated_strobo):
    options = ("--capture", "framebuffer", "--frames", "2-4")
    captured = capture(validated_strobo, "targets", options=options)

    assert [(row["kind"], row["number"], row["bytes"]) for row in captured.images()] == [
        ("framebuffer", frame, captured.readback("mip", frame)) for frame in (2, 3, 4)
    ]
    assert captured.disturbed() == [2, 3, 4]


def test_captured_frames_are_left_out_of_timing_statistics(plain_strobo):
    trace = capture(plain_strobo, "bands", options=(*EVERY_CAPTURE, "--frames", "2-5")).trace
    calm = trace.column("SELECT duration_ns FROM frame WHERE number IN (1, 6)")

    assert min(calm) <= trace.view()["frame_time"]["median_ns"] <= max(calm)
    assert trace.view()["frame_time"]["p99_ns"] <= max(calm)


@pytest.mark.parametrize(
    "scale, size", [("1", (1, 1)), ("25%", (13, 8)), ("24", (12, 7)), ("99", (50, 30))]
)
def test_scaled_sides_are_rounded_and_at_least_one(plain_strobo, scale, size):
    captured = capture(plain_strobo, "targets", options=("--capture", "targets", "--scale", scale))

    assert {(image["width"], image["height"]) for image in captured.images()} == {size}
    assert len(captured.image(resource_name="halves")["bytes"]) == math.prod(size) * 8


def test_a_scaled_target_shows_the_whole_picture(validated_strobo):
    options = ("--capture", "targets", "--scale", "50")
    captured = capture(validated_strobo, "targets", options=options)
    pngs = save_pngs(captured.trace)

    def png(name, **more):
        return pngs[captured.image(resource_name=name, **more)["id"]]

    # Pixel (20, 2) lies over (41, 5) of the original, where the pattern is that place over 128.
    for picture in (png("rgba"), png("bgra"), png("samples"), png("mip"), png("layers", layer=1)):
        assert picture.getpixel((20, 2)) == pytest.approx((82, 10, 159, 255), abs=2)
        assert picture.getpixel((0, 14)) == pytest.approx((128, 0, 0, 255), abs=1)
    assert png("layers", layer=2).getpixel((7, 0))[2] == 0
    assert png("layers", layer=3).getpixel((7, 0))[2] == 255
    for name in ("depth 32", "depth and stencil", "depth samples"):
        assert (png(name).getpixel((24, 0))[0], png(name).getpixel((0, 14))[0]) == (0, 255)


def test_presented_frames_are_saved_across_a_new_swapchain(validated_strobo, display):
    options = (*EVERY_CAPTURE, "--frames", "1-4")
    captured = capture(validated_strobo, "window", options=options, env=display)
    shown = captured.images(kind="framebuffer")

    assert [(image["number"], image["width"], image["bytes"]) for image in shown] == [
        (1, 60, captured.readback("small", 1)),
        (2, 60, captured.readback("small", 2)),
        (3, 90, captured.readback("large", 3)),
        (4, 90, captured.readback("large", 4)),
    ]
    assert {(image["format"], image["colour_space"][:14]) for image in shown} == {
        ("B8G8R8A8_SRGB", "SRGB_NONLINEAR")
    }
    assert {image["resource_name"] for image in captured.images(kind="target")} == {
        "small",
        "large",
    }
    assert captured.disturbed() == [1, 2, 3, 4]


def test_a_run_too_short_for_the_default_frame_says_how_to_get_images(plain_strobo):
    trace = plain_strobo.record("true", options=EVERY_CAPTURE)

    assert "--frames 0" in plain_strobo.run("images", trace.path, "-o", "pngs", status=2).stderr


@pytest.mark.parametrize(
    "options, complaint",
    [
        ("--capture pixels", "framebuffer"),
        ("--capture heatmap,", "commas"),
        ("--capture targets --scale 0", "1 to 100"),
        ("--capture targets --scale 101%", "1 to 100"),
        ("--capture heatmap --tile 3", "4 to 256"),
        ("--capture heatmap --detail frames", "Leave out --detail"),
        ("--capture statistics", "--detail draws"),
    ],
)
def test_wrong_options_are_refused_with_the_cure(plain_strobo, options, complaint):
    assert complaint in plain_strobo.run("record", *options.split(), "--", "true", status=2).stderr


@may_be_disturbed
def test_pictures_outlast_a_stall_of_the_recorder(plain_strobo):
    """A frame's pictures are more than the ring holds, and other records wait only 100 ms."""
    demo = (plain_strobo.path.with_name("strobo-demo"), "--size", "1280x720", "--frames", 3)
    options = ("--capture", "targets", "--frames", "0-2")
    with live_recording(plain_strobo, options=options, program=demo) as live:
        while live.recorder.poll() is None:
            time.sleep(0.05)
            live.recorder.send_signal(signal.SIGSTOP)
            time.sleep(0.3)
            live.recorder.send_signal(signal.SIGCONT)

    assert live.trace.rows("SELECT * FROM loss") == []
    assert live.trace.value("SELECT count(DISTINCT frame) FROM image") == 3
