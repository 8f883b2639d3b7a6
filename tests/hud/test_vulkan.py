"""The HUD in Vulkan's windows."""

import struct

import pytest

from support import hud as huds
from support.hud import MARGIN, WIDTH, WINDOW, is_near, panel_box, shown, white_windows
from support.live import count_so_far, wait_until
from support.pictures import save_pngs
from support.vulkan import mock_driver, play_on_mock

A2B10G10R10, RGBA16F = 64, 97
SCRGB, HDR10, HLG = 1000104002, 1000104008, 1000104010


def test_unorm_and_srgb_windows_show_the_same_colours(validated_strobo, display):
    for format in (huds.B8G8R8A8_UNORM, huds.B8G8R8A8_SRGB):
        command = ("hud", *white_windows(validated_strobo, format=format))
        with shown(validated_strobo, display, *command) as hud:
            picture = hud.wait_for_panel()
            assert hud.finish() == ("", "")

        panel = picture.crop(panel_box(picture))
        colours = [colour for _, colour in panel.getcolors(10_000)]
        assert panel_box(picture)[:3] == (MARGIN, MARGIN, MARGIN + WIDTH)
        assert is_near(panel.getpixel((1, 1)), huds.PANEL_ON_WHITE, tolerance=4)
        assert any(is_near(colour, huds.WELL, tolerance=1) for colour in colours)
        assert (255, 255, 255) in colours


def brightest_of_floats(raw):
    return max(struct.unpack(f"{WINDOW * 4 * 60}e", raw[: WINDOW * 8 * 60])[1::4])


def brightest_of_ten_bits(raw):
    return max(texel >> 10 & 1023 for (texel,) in struct.iter_unpack("I", raw)) / 1023


# White is ITU-R BT.2408's: 203 nits, which is 58% in PQ and 75% in HLG.
@pytest.mark.parametrize(
    "format, space, brightest, white",
    [
        (RGBA16F, SCRGB, brightest_of_floats, 203 / 80),
        (A2B10G10R10, HDR10, brightest_of_ten_bits, 0.58),
        (A2B10G10R10, HLG, brightest_of_ten_bits, 0.75),
    ],
    ids=["scRGB", "HDR10", "HLG"],
)
def test_hdr_text_is_as_bright_as_paper(plain_strobo, display, format, space, brightest, white):
    """Lavapipe offers no HDR swapchain, but makes one when asked."""
    program = white_windows(plain_strobo, format=format, space=space, grey=0)
    with shown(plain_strobo, display, "hud", *program) as hud:
        wait_until(lambda: "gpu_time" in hud.values())
        wait_until(lambda: not hud.order("save") and brightest(saved(plain_strobo)) > 0.3)
        assert brightest(saved(plain_strobo)) == pytest.approx(white, abs=0.005)


def saved(strobo):
    return (strobo.directory / "shown.raw").read_bytes()


def test_two_windows_each_keep_it_in_its_corner_through_resizes(validated_strobo, display):
    def is_in_corner(width, height):
        return lambda box: box and box[2:] == (width - MARGIN, height - MARGIN)

    huds.write_config(validated_strobo, "position = bottom-right")
    with shown(validated_strobo, display, "hud", *white_windows(validated_strobo, 2)) as hud:
        hud.wait_for_panel(is_in_corner(WINDOW, WINDOW))
        hud.order("resize 20 10")
        hud.order("resize 330 500")
        hud.wait_for_panel(is_in_corner(330, 500), (0, 0, 330, 500))
        hud.wait_for_panel(is_in_corner(WINDOW, WINDOW), (WINDOW, 0, 2 * WINDOW, WINDOW))
        assert hud.finish() == ("", "")


def witnessed(strobo, display):
    layers = f"{strobo.library('hud-layers')}"
    env = {"VK_LAYER_PATH": layers, "VK_INSTANCE_LAYERS": "VK_LAYER_witness"}
    return shown(strobo, display, "hud", *white_windows(strobo), env=env)


def test_a_software_driver_pastes_it_into_the_frames_between_changes(plain_strobo, display):
    with witnessed(plain_strobo, display) as hud:
        log = hud.order("pause 100")
        hud.wait_for_panel()

        def pasted_frames():
            log.extend(hud.order("pause 0"))
            copying = {line.split()[2] for line in log if line.startswith("witness copy")}
            return sum(line.removeprefix("witness run ") in copying for line in log)

        wait_until(lambda: pasted_frames() >= 10)
        for _ in range(5):
            assert is_near(hud.screenshot().getpixel((MARGIN, MARGIN)), huds.PANEL_ON_WHITE)
        hud.finish()


def test_it_times_a_program_that_only_polls_its_fences(validated_strobo, display):
    with shown(validated_strobo, display, "hud", *white_windows(validated_strobo)) as hud:
        hud.order("poll")
        wait_until(lambda: any(name.startswith("pass:polled") for name in hud.values()))
        wait_until(lambda: not any(name.startswith("pass:sky") for name in hud.values()))
        assert hud.values()["gpu_time"] > 0 and hud.finish() == ("", "")


def test_a_semaphore_is_signalled_again_only_after_its_image_is_reacquired(strobo, display):
    with witnessed(strobo, display) as hud:
        log = hud.order("pause 100")
        hud.wait_for_panel()
        log += hud.order("churn") + hud.finish()[0].splitlines()

    held = {}  # by presents: the image of each semaphore
    signals, signals_before_present = 0, []
    for _, what, *words in map(str.split, log):
        if what == "acquire":
            held = {semaphore: image for semaphore, image in held.items() if image != words}
        elif what == "present":
            held[words[2]] = words[:2]
            signals_before_present.append(signals)
            signals = 0
        elif what == "destroy":
            held.pop(words[0], None)
        elif what == "signal":
            assert words[0] not in held
            signals += 1

    churned = signals_before_present[-201:]
    assert len(churned) == 201 and set(churned) == {1, 2}


def test_toggling_and_resizing_leave_validation_silent(validated_strobo, display):
    with shown(validated_strobo, display, "hud", *white_windows(validated_strobo)) as hud:
        hud.wait_for_panel()
        assert hud.order("churn") == []
        assert hud.finish() == ("", "")


def test_a_queue_that_cannot_draw_is_left_alone_with_a_reason(strobo):
    played = play_on_mock(strobo, "presents", options=("--hud",))

    assert {line for line in played.log if line.startswith("2 ")} == {"2 present"}
    assert played.trace.value("SELECT count(*) FROM frame") == 12
    assert played.trace.column("SELECT message FROM notice") == [
        "A window has no HUD: the queue that presents cannot draw."
    ]


def test_without_a_trace_the_reason_is_printed(plain_strobo):
    command = ("hud", "--", plain_strobo.program("vulkan-scenes"), "presents")
    result = plain_strobo.run(*command, env=mock_driver(plain_strobo))

    assert result.stderr.count("A window has no HUD") == 1


def test_it_is_in_neither_the_trace_nor_its_pictures(validated_strobo, display):
    strobo = validated_strobo
    trace = strobo.open(strobo.directory / "run.strobo")
    options = ("-o", trace.path, "--hud", "--detail", "draws", "--allow", "framebuffer")
    with shown(strobo, display, "record", *options, *white_windows(strobo)) as hud:
        hud.wait_for_panel()
        hud.order("capture")
        wait_until(lambda: count_so_far(trace, "image") == 1)
        assert hud.finish()[0] == ""

    (picture,) = save_pngs(trace).values()
    frames = trace.value("SELECT count(*) FROM frame")
    counts = dict(trace.rows("SELECT kind, count(*) FROM event GROUP BY kind"))
    assert picture.size == (WINDOW, WINDOW) and panel_box(picture) is None
    assert counts["submit"] == counts["pass"] == frames and "draw" not in counts
    assert trace.value("SELECT count(*) FROM pipeline") == 0
    assert trace.value("SELECT count(*) FROM allocation WHERE NOT implicit") == 0
