"""Other people's programs, and GL that runs on Vulkan."""

import os
import re
import subprocess
import time
from pathlib import Path

import pytest

from support.drivers import ZINK, mesa
from support.gl import CORNERS, SHADED_TILES

# A window may or may not be able to encode sRGB.
WINDOW = """
    select role, replace(format, 'SRGB8_ALPHA8', 'RGBA8'),
           (select value from state where hash = state and key = 'width'),
           (select value from state where hash = state and key = 'height')
    from attachment where resource is null
"""
SMALL_SCENE = ["-s", "200x120", "-b", "texture:nframes=10", "--visual-config", "a=8:d=24:stencil=8"]
SMALL_WINDOW = {("colour", "RGBA8", "200", "120"), ("depth", "DEPTH24_STENCIL8", "200", "120")}


@pytest.fixture
def wayland(tmp_path_factory):
    """The variables that name a compositor of the test's own."""
    directory = tmp_path_factory.mktemp("wayland")
    variables = {"XDG_RUNTIME_DIR": str(directory), "WAYLAND_DISPLAY": "socket"}
    command = ["weston", "--backend=headless-backend.so", "--socket=socket", "--no-config"]
    with subprocess.Popen(command, env=variables, stderr=subprocess.DEVNULL) as compositor:
        while compositor.poll() is None and not (directory / "socket").exists():
            time.sleep(0.02)
        yield variables
        compositor.terminate()


@pytest.fixture
def angle(tmp_path):
    """The variables that put ANGLE, on Vulkan, in the place of the system's EGL and GLES."""
    folder = Path(os.environ.get("ANGLE_FOLDER", "/usr/lib/chromium"))
    library = folder / "libEGL.so"
    if not library.exists() or b"eglGetPlatformDisplay" not in library.read_bytes():
        pytest.skip("this Chromium has ANGLE built in; ANGLE_FOLDER names its libraries elsewhere")

    for name, version in (("libEGL.so", 1), ("libGLESv2.so", 2)):
        (tmp_path / name).symlink_to(folder / name)
        (tmp_path / f"{name}.{version}").symlink_to(name)
    (tmp_path / "libvulkan.so.1").symlink_to(folder / "libvulkan.so.1")
    return {"LD_LIBRARY_PATH": str(tmp_path), "ANGLE_DEFAULT_PLATFORM": "vulkan"}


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


def assert_counted_once(trace, swap):
    """Of glmark2's shadow scene, in a window of 320x240."""
    assert trace.rows(
        "select device.api, host.api from device join device host on host.id = device.parent"
    ) == [("vulkan", "gl")]
    swaps = trace.value(f"select count(*) from call where name = '{swap}'")
    assert trace.value("select count(*) from frame") == swaps >= 20
    assert trace.column("select distinct draws from frame where number > 0") == [3]

    heaps = trace.view("memory", "--at", "peak")["heaps"]
    assert {heap["name"] for heap in heaps} == {"driver memory"}

    passes = {row["name"]: row for row in trace.view("passes")["passes"]}
    assert passes.keys() == {"640x480 depth", "default framebuffer"}
    assert all(row["total_ns"] > 0 for row in passes.values())


def test_zink_is_counted_once_and_its_passes_are_timed(plain_strobo, display):
    command = ["glmark2", "-s", "320x240", "-b", "shadow:nframes=20"]
    trace = plain_strobo.record(*command, env={**display, **ZINK})

    assert_counted_once(trace, "glXSwapBuffers")


@pytest.mark.parametrize("release", ["debian", "current"])
def test_a_front_buffer_on_zink_reads_back_as_it_was_drawn(plain_strobo, display, release):
    env = {**display, **mesa(release), **ZINK}
    trace = plain_strobo.record(plain_strobo.program("gl-single_buffered"), env=env)

    assert trace.recording.stdout == "0 0 255\n" * 3
    assert trace.value("select count(duration_ns) from event where name = 'glReadPixels'") == 3


@pytest.mark.parametrize(
    "program, version",
    [
        ("glmark2", {}),
        ("glmark2", {"MESA_GL_VERSION_OVERRIDE": "2.1"}),
        ("glmark2-es2", {"MESA_GLES_VERSION_OVERRIDE": "2.0"}),
    ],
)
def test_a_window_has_its_size_and_formats_in_any_version(plain_strobo, display, program, version):
    env = {**display, **version, "MESA_DEBUG": "1"}
    trace = plain_strobo.record(program, *SMALL_SCENE, env=env)

    assert set(trace.rows(WINDOW)) == SMALL_WINDOW
    assert "User error" not in trace.recording.stderr


def test_egl_on_wayland_has_frames_times_and_pictures(plain_strobo, wayland):
    options = ["--capture", "framebuffer"]
    trace = plain_strobo.record("glmark2-es2-wayland", *SMALL_SCENE, options=options, env=wayland)

    assert trace.rows("select draws, gpu_busy_ns > 0 from frame") == [(1, 1)] * 10
    assert set(trace.rows(WINDOW)) == SMALL_WINDOW
    assert trace.rows("select width, height from image where pixels is not null") == [(200, 120)]


def test_angle_is_counted_once(plain_strobo, display, angle):
    command = ["glmark2-es2", "-s", "320x240", "-b", "shadow:nframes=20"]
    trace = plain_strobo.record(*command, env={**display, **angle})

    assert_counted_once(trace, "eglSwapBuffers")
    assert trace.value("select count(*) from call where name = 'vkQueuePresentKHR'") >= 20


def test_angle_gives_pictures_and_upright_heatmaps(plain_strobo, display, angle):
    options = ["--capture", "heatmap,framebuffer,targets", "--frames", "2"]
    program = plain_strobo.program("gl-pictures")
    trace = plain_strobo.record(program, "corners", options=options, env={**display, **angle})

    assert trace.rows(SHADED_TILES) == CORNERS
    assert trace.column("select width from image where pixels is not null") == [48, 40, 64]
