"""Other people's programs with every capture on, and their shaders through the rewriter."""

import signal

import pytest

from support import drivers
from support.live import count_so_far, wait_until
from support.pictures import DEFAULT_FRAME, Captured, save_blobs, save_pngs
from support.spirv import check_rewriting

WITH_SHADERS = ("--capture", "framebuffer,targets,heatmap,shaders", "--detail", "draws")


@pytest.fixture(autouse=True)
def compile_quickly(plain_strobo):
    plain_strobo.environment.update(drivers.UNOPTIMISED)


def save_shaders(trace, stages):
    hashes = trace.column(
        f"""SELECT DISTINCT shader.hash FROM shader JOIN pipeline ON pipeline.id = shader.pipeline
            JOIN device ON device.id = pipeline.device
            WHERE api = 'vulkan' AND stage LIKE '{stages}'"""
    )
    return save_blobs(trace, hashes)


def check_shaders(trace, at_least):
    """Both rewriters take every shader, and each stage's profile counts invocations."""
    fragment_shaders = save_shaders(trace, "fragment")
    assert len(fragment_shaders) >= at_least
    check_rewriting(trace.strobo, fragment_shaders)
    check_rewriting(trace.strobo, save_shaders(trace, "%"), ways="profile subgroups")

    assert trace.column("SELECT message FROM notice WHERE message LIKE '%leave% out%'") == []
    assert {"vertex", "fragment"} <= set(
        trace.column("SELECT stage FROM shader_profile WHERE invocations > 0 AND ticks >= 0")
    )
    assert trace.value("SELECT sum(ticks) FROM shader_profile") > 0


def test_vkcube_which_records_once(plain_strobo, display):
    def record(*options):
        env = {**display, **drivers.validation("debian")}
        return Captured(plain_strobo.record("vkcube", "--c", 8, options=options, env=env), {})

    plain = record("--capture", "framebuffer")
    captured = record(*WITH_SHADERS)
    shown = captured.image(kind="framebuffer")
    shaded = sum(tile["fragments"] for tile in captured.tiles(captured.image(name="whole frame")))
    picture = save_pngs(captured.trace)[shown["id"]]
    background = list(picture.getdata()).count(picture.getpixel((0, 0)))

    assert "Validation" not in plain.trace.recording.stdout + captured.trace.recording.stdout
    assert plain.disturbed() == [DEFAULT_FRAME]
    assert (shown["number"], shown["bytes"]) == (DEFAULT_FRAME, plain.image()["bytes"])
    assert shaded == 500 * 500 - background > 10_000
    assert captured.trace.rows("SELECT stage, invocations FROM shader_profile ORDER BY 1") == [
        ("fragment", shaded),
        ("vertex", 36),
    ]
    check_shaders(captured.trace, at_least=1)


def test_ffmpeg_with_libplacebo_gives_the_same_checksums(plain_strobo):
    command = """ffmpeg -v error -init_hw_device vulkan=v -filter_hw_device v -f lavfi
        -i testsrc=s=160x120:d=0.12
        -vf format=yuv420p,hwupload,libplacebo=w=320:h=240:deband=1,hwdownload,format=yuv420p
        -f framecrc -""".split()
    alone = plain_strobo.execute(*command).stdout
    trace = plain_strobo.record(*command, options=(*WITH_SHADERS, "--frames", "0"))

    assert alone.count("\n0,") == 3 and trace.recording.stdout == alone
    assert trace.value("SELECT count(pixels) FROM image WHERE kind = 'target'") >= 3
    assert trace.value("SELECT sum(fragments) FROM tile") >= 3 * 320 * 240
    check_shaders(trace, at_least=2)


def test_ffmpeg_with_compute_shaders_gives_the_same_checksums(plain_strobo):
    command = """ffmpeg -v error -init_hw_device vulkan=v -filter_hw_device v -f lavfi
        -i testsrc=s=64x64:d=0.08
        -vf format=yuv420p,hwupload,avgblur_vulkan,hwdownload,format=yuv420p
        -f framecrc -""".split()
    alone = plain_strobo.execute(*command).stdout
    trace = plain_strobo.record(*command, options=("--capture", "shaders", "--frames", "0"))

    assert alone.count("\n0,") == 2 and trace.recording.stdout == alone
    assert trace.value("SELECT count(*) FROM shader_profile WHERE invocations >= 2 * 64 * 64") == 2
    assert trace.value("SELECT sum(ticks) FROM shader_instruction WHERE class = 'texture'") > 0
    check_rewriting(plain_strobo, save_shaders(trace, "compute"), ways="profile subgroups")


def test_glmark2_on_zink_passes_its_own_validation(plain_strobo, display):
    scenes = (
        "texture",
        "shading:shading=phong",
        "bump:bump-render=normals",
    )
    command = ("glmark2", "--validate", *(f"--benchmark={scene}" for scene in scenes))
    env = {**display, **drivers.ZINK}
    alone = plain_strobo.execute(*command, env=env).stdout
    trace = plain_strobo.record(*command, options=(*WITH_SHADERS, "--frames", "0-99"), env=env)

    assert alone.count("Validation: Success") == len(scenes) and trace.recording.stdout == alone
    assert trace.value("SELECT count(DISTINCT pipeline) FROM tile_share") >= len(scenes)
    check_shaders(trace, at_least=len(scenes))


def test_vkd3d_gears_has_its_shaders_rewritten(plain_strobo, display):
    trace = plain_strobo.open(plain_strobo.directory / "gears.strobo")
    command = (plain_strobo.path, "record", "-o", trace.path, *WITH_SHADERS, "--", "vkd3d-gears")

    with plain_strobo.start(*command, env=display) as recorder:
        try:
            wait_until(lambda: count_so_far(trace, "image WHERE name = 'whole frame'"))
        finally:
            recorder.send_signal(signal.SIGINT)

    assert trace.value("SELECT count(DISTINCT pipeline) FROM tile_share") == 2
    check_shaders(trace, at_least=2)
