"""--capture for GL. programs/pictures.c paints the targets."""

import pytest
from PIL import Image

from support.drivers import ZINK, mesa
from support.gl import CORNERS, SHADED_TILES
from support.noise import check_costs_of_1_2_4_8
from support.pictures import save_pngs

BLUE = (0, 0, 255, 255)
HALF_RED = {"8_bit": 128, "10_bit": 128, "multisampled": 128, "layer": 128, "presented": 128}


def capture(strobo, scenario, kinds, *options):
    options = ["--capture", kinds, "--frames", "1", *options]
    return strobo.record(strobo.program("gl-pictures"), scenario, options=options)


def pictures_of(trace):
    """By the last part of their files' names."""
    directory = trace.strobo.directory / "pictures"
    trace.strobo.run("images", trace.path, "-o", directory)
    return {path.stem.split("-")[-1]: Image.open(path) for path in directory.iterdir()}


@pytest.mark.parametrize("api, scale", [("gles", 100), ("gles", 50), ("desktop", 50)])
def test_every_format_comes_out_upright_and_the_programs_state_stays(strobo, api, scale):
    trace = capture(strobo, api, "framebuffer,targets", "--scale", str(scale))
    pictures = pictures_of(trace)

    # Desktop GL encodes sRGB only on request.
    reds = {**HALF_RED, "float": 188, "sRGB": 188 if api == "gles" else 128}
    assert pictures.keys() == {*reds, "depth"}
    for name, picture in pictures.items():
        sides = (64, 64) if name == "presented" else (40, 20)
        width, height = picture.size
        assert picture.size == tuple(side * scale // 100 for side in sides)

        near, far = (
            ((0, 0, 0, 255), (255,) * 4) if name == "depth" else ((reds[name], 0, 0, 255), BLUE)
        )
        assert picture.getpixel((0, 0)) == pytest.approx(near, abs=1), name
        assert picture.getpixel((0, height - 1)) == picture.getpixel((width - 1, 0)) == far, name

    assert trace.recording.stdout == strobo.execute(strobo.program("gl-pictures"), api).stdout
    assert trace.column("select disturbed from frame order by number") == [0, 1, 0]


def test_targets_are_tied_to_their_passes_and_one_that_was_invalidated_says_so(strobo):
    trace = capture(strobo, "gles", "targets")

    assert (
        trace.rows(
            """select count(*), count(resource), max(layer) from image join event
           on event.id = image.event and event.name = image.name and event.frame = image.frame"""
        )
        == [(8, 8, 2)]
    )
    assert trace.rows("select name, reason from image where reason is not null") == [
        ("discarded", "the program invalidated it")
    ]


def test_a_signed_target_is_listed_with_its_reason_and_raises_no_error(strobo):
    trace = capture(strobo, "signed", "targets")

    assert trace.recording.stdout == ""
    assert trace.rows("select name, reason from image") == [
        ("signed", "GL cannot read the negative values of its format")
    ]


@pytest.mark.parametrize("scenario", ["odd-state", "invented-buffers"])
def test_a_copy_neither_changes_nor_heeds_what_is_the_programs(strobo, scenario):
    """The program checks its own side."""
    trace = capture(strobo, scenario, "targets")

    picture = pictures_of(trace)["painted"]
    assert trace.recording.stdout == ""
    assert picture.getpixel((39, 19)) == BLUE
    assert picture.getpixel((0, 0))[1:] == (0, 0, 255)


def test_without_a_swap_the_last_target_stands_in_and_equals_the_programs_readback(strobo):
    trace = capture(strobo, "unpresented", "framebuffer")

    (picture,) = pictures_of(trace).values()
    assert picture.tobytes().hex() == trace.recording.stdout


@pytest.mark.parametrize("program", ["glmark2", "glmark2-es2"])
def test_a_window_is_captured_at_its_size(plain_strobo, display, program):
    command = [program, "-s", "200x120", "-b", "texture:nframes=10"]
    trace = plain_strobo.record(*command, options=["--capture", "framebuffer"], env=display)

    (picture,) = pictures_of(trace).values()
    assert picture.size == (200, 120)
    assert picture.getpixel((100, 60))[:3] != picture.getpixel((0, 0))[:3] == (0, 0, 0)


def test_the_heatmap_comes_from_zink_and_the_report_says_so(plain_strobo):
    options = ["--capture", "heatmap,framebuffer", "--frames", "5-9"]
    program = plain_strobo.program("gl-work")

    def cheapest_whole_tiles():
        trace = plain_strobo.record(program, "bands-as-draws", options=options)
        cheapest = trace.column(
            """select min(ticks) from image join tile on tile.image = image.id
               where event is not null and fragments = 256 group by image.id order by image.id"""
        )
        assert len(cheapest) == 5 * 4
        assert trace.value("select count(pixels) from image") == 5
        assert "GL ran on Zink" in trace.text()
        return [min(cheapest[band::4]) for band in range(4)]

    check_costs_of_1_2_4_8(cheapest_whole_tiles)


def test_current_zink_gives_a_heatmap_and_profiles(plain_strobo, display):
    command = ["glmark2", "-s", "200x120", "-b", "build:nframes=4"]
    options = ["--capture", "heatmap,shaders", "--frames", "2"]
    trace = plain_strobo.record(*command, options=options, env={**display, **mesa("current")})

    fragments = "select sum(fragments) from tile join image on image.id = image where event is null"
    invocations = "select invocations from shader_profile where stage = 'fragment'"
    assert trace.value(fragments) == trace.value(invocations) > 1000


def test_profiling_brings_no_helpers_into_a_shaders_own_ballot(plain_strobo):
    program, env = (plain_strobo.program("gl-desktop"), "ballots"), {**mesa("current"), **ZINK}
    options = ["--capture", "shaders", "--frames", "0"]
    trace = plain_strobo.record(*program, options=options, env=env)

    assert trace.recording.stdout == plain_strobo.execute(*program, env=env).stdout
    assert trace.value("select timed_waves from shader_profile where stage = 'fragment'") > 0


def test_a_shader_whose_result_comes_from_late_uniform_buffers_is_profiled(plain_strobo):
    program = (plain_strobo.program("gl-pictures"), "uniform-buffers")
    trace = plain_strobo.record(*program, options=["--capture", "shaders", "--frames", "0"])

    assert trace.recording.stdout == plain_strobo.execute(*program).stdout
    assert trace.column("select invocations from shader_profile where stage = 'fragment'") == [
        64 * 64
    ]


def test_each_layer_of_a_layered_target_is_an_image(strobo):
    trace = capture(strobo, "layers", "targets")
    pngs = save_pngs(trace)

    reds = [
        (name, layer, pngs[image].getpixel((3, 3))[0])
        for image, name, layer in trace.rows("select id, name, layer from image order by id")
    ]
    counts = {"array": 4, "cube": 6, "volume": 2, "samples": 3}
    assert reds == [(name, n, n + 1) for name, count in counts.items() for n in range(count)]
    assert trace.recording.stdout == strobo.execute(strobo.program("gl-pictures"), "layers").stdout


def test_pictures_larger_than_the_ring_cost_no_timing_and_survive_the_exit(plain_strobo):
    options = ["--capture", "targets", "--frames", "1-5"]
    trace = plain_strobo.record(plain_strobo.program("gl-pictures"), "large", options=options)

    assert trace.value("select count(distinct pixels) from image") == 5
    assert trace.value("select count(duration_ns) from event where kind = 'pass'") == 6
    assert trace.rows("select * from loss") == []


def test_heatmaps_are_upright_with_the_origin_at_the_top(plain_strobo):
    program = (plain_strobo.program("gl-pictures"), "corners-from-the-top")
    trace = plain_strobo.record(*program, options=["--capture", "heatmap", "--frames", "2"])

    assert trace.rows(SHADED_TILES) == CORNERS


def test_heatmaps_are_upright_and_pictures_beside_them_neither_wait_nor_show(plain_strobo):
    options = ["--capture", "heatmap,framebuffer,targets", "--frames", "2", "--scale", "50"]
    trace = plain_strobo.record(plain_strobo.program("gl-pictures"), "corners", options=options)

    assert trace.rows(SHADED_TILES) == CORNERS
    assert trace.column("select width from image where pixels is not null") == [24, 20, 32]

    # Zink's own calls are recorded too, and a readback that blocks is one of its waits.
    waits = (
        "select name from call join frame on frame.id = frame where kind = 'wait' and number = 2"
    )
    assert trace.column(waits) == []
