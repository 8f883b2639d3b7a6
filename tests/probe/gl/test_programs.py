"""Other people's programs, and GL that runs on Vulkan."""

import re

import pytest

ZINK = {
    "MESA_LOADER_DRIVER_OVERRIDE": "zink",
    "GALLIUM_DRIVER": "zink",
    "LIBGL_ALWAYS_SOFTWARE": "1",
}


@pytest.mark.parametrize("program", ["glmark2", "glmark2-es2"])
def test_glmark2_validates_its_pixels_as_it_does_alone(plain_strobo, display, program):
    scenes = ["build:use-vbo=true", "texture:texture-filter=mipmap", "desktop", "buffer"]
    command = [program, "--validate", *(word for scene in scenes for word in ("-b", scene))]
    trace = plain_strobo.record(*command, options=["--detail", "draws"], env=display)

    assert trace.recording.stdout == plain_strobo.execute(*command, env=display).stdout
    assert "Validation: Success" in trace.recording.stdout
    assert trace.value("select count(duration_ns) from event where kind = 'draw'") >= len(scenes)


@pytest.mark.parametrize(
    "settings, swap",
    [
        ({"SDL_RENDER_DRIVER": "opengl"}, "glXSwapBuffers"),
        ({"SDL_RENDER_DRIVER": "opengles2", "SDL_VIDEO_X11_FORCE_EGL": "1"}, "eglSwapBuffers"),
    ],
)
def test_sdl_draws_the_same_pixels_without_errors(plain_strobo, display, settings, swap):
    program, env = plain_strobo.program("gl-sdl"), {**display, **settings}
    trace = plain_strobo.record(program, env=env)

    assert trace.recording.stdout == plain_strobo.execute(program, env=env).stdout
    assert len(set(re.findall(r"(\w+) 0\n", trace.recording.stdout))) == 6
    assert trace.column("select name from call where kind = 'present'") == [swap] * 6
    assert trace.rows("select draws, gpu_busy_ns > 0 from frame") == [(1, 1)] * 6


def test_zink_is_counted_once_and_its_passes_are_timed(plain_strobo, display):
    command = ["glmark2", "-s", "320x240", "-b", "shadow:nframes=20"]
    trace = plain_strobo.record(*command, env={**display, **ZINK})

    assert trace.rows(
        "select device.api, host.api from device join device host on host.id = device.parent"
    ) == [("vulkan", "gl")]
    swaps = trace.value("select count(*) from call where name = 'glXSwapBuffers'")
    assert trace.value("select count(*) from frame") == swaps >= 20
    assert trace.column("select distinct draws from frame where number > 0") == [3]

    heaps = trace.view("memory", "--at", "peak")["heaps"]
    assert {heap["name"] for heap in heaps} == {"driver memory"}

    passes = {row["name"]: row for row in trace.view("passes")["passes"]}
    assert passes.keys() == {"640x480 depth", "default framebuffer"}
    assert all(row["total_ns"] > 0 for row in passes.values())
