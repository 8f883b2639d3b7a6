"""Strobo beside other tools that hook the same calls, and on the programs that replay theirs."""

from pathlib import Path

import pytest

from support.harness import Trace

FRAMES = 8
PROGRAMS = {
    "vulkan": ["vkcube", "--c", FRAMES, "--width", "200", "--height", "120"],
    "gl": ["glmark2-es2", "-s", "200x120", "-b", f"texture:nframes={FRAMES}"],
}
RENDERDOC = "renderdoccmd capture -w --opt-hook-children --working-dir . -c frames".split()
MANGOHUD = ["mangohud", "--dlsym"]
CAPTURE = ["--capture", "framebuffer", "--frames", "4-5"]
FILES = """
    select number, value from frame join property on object = frame.id
    where key = 'renderdoc capture' order by number
"""


def record_beside(strobo, tool, starts, program, options, env):
    """`starts` says which of the two starts the other."""
    if starts == "strobo":
        return strobo.record(*tool, *program, options=options, env=env)
    path = strobo.directory / "run.strobo"
    command = [*tool, strobo.path, "record", "-o", path, *options, "--", *program]
    return Trace(strobo, path, strobo.execute(*command, env=env))


def preloading_first(library):
    return ["sh", "-c", f'LD_PRELOAD={library}:$LD_PRELOAD exec "$@"', "sh"]


def assert_frames_are_timed(trace, count=FRAMES):
    assert trace.column("select number from frame where gpu_busy_ns and draws") == [*range(count)]
    assert trace.rows("select * from loss") == []


def files_of(trace):
    return {number: Path(path) for number, path in trace.rows(FILES)}


def assert_both_captured(trace):
    """RenderDoc names its files by its own count of frames."""
    files = files_of(trace)
    assert {number: path.name[-11:] for number, path in files.items()} == {
        4: "_frame4.rdc",
        5: "_frame5.rdc",
    }
    assert all(path.read_bytes().startswith(b"RDOC") for path in files.values())
    assert files[4].name in trace.text()
    assert trace.value("select count(pixels) from image") == 2
    assert trace.column("select number from frame where disturbed") == [3, 4, 5, 6]


@pytest.mark.parametrize("starts", ["strobo", "renderdoc"])
@pytest.mark.parametrize("api", PROGRAMS)
def test_renderdoc_captures_the_same_frames(plain_strobo, display, api, starts):
    trace = record_beside(plain_strobo, RENDERDOC, starts, PROGRAMS[api], CAPTURE, display)

    assert_frames_are_timed(trace)
    assert_both_captured(trace)


def test_renderdoc_may_come_first_among_the_preloads(plain_strobo, display):
    env = {**display, "RENDERDOC_CAPFILE": "frames"}
    command = [*preloading_first("librenderdoc.so"), *PROGRAMS["gl"]]
    trace = plain_strobo.record(*command, options=CAPTURE, env=env)

    assert_frames_are_timed(trace)
    assert_both_captured(trace)


def test_renderdoc_captures_nothing_when_strobo_does_not(plain_strobo, display):
    trace = plain_strobo.record(*RENDERDOC, *PROGRAMS["vulkan"], env=display)

    assert trace.value("select sum(disturbed) from frame") == 0
    assert list(plain_strobo.directory.glob("*.rdc")) == []


def test_renderdoc_captures_a_frame_that_a_debug_group_marks(plain_strobo):
    options = ["--capture", "framebuffer", "--frames", "1"]
    program = [plain_strobo.program("gl-pictures"), "unpresented"]
    trace = plain_strobo.record(*RENDERDOC, *program, options=options)

    assert files_of(trace) == {1: next(plain_strobo.directory.glob("*.rdc"))}


def test_the_report_says_when_renderdoc_passes_a_frame_over(plain_strobo):
    """It does not take a swap of a pbuffer for a frame."""
    options = ["--capture", "framebuffer", "--frames", "1"]
    program = [plain_strobo.program("gl-pictures"), "corners"]
    trace = plain_strobo.record(*RENDERDOC, *program, options=options)

    assert files_of(trace) == {}
    assert "RenderDoc wrote no capture of frame 1" in trace.text()


def test_a_renderdoc_replay_is_a_program_like_any_other(plain_strobo, display):
    captured = plain_strobo.record(*RENDERDOC, *PROGRAMS["gl"], options=CAPTURE, env=display)
    replay = ["renderdoccmd", "replay", "-w", "200", "-h", "120", "--loops", "7"]
    trace = plain_strobo.record(*replay, files_of(captured)[4], options=CAPTURE, env=display)

    assert_frames_are_timed(trace, count=7)
    assert trace.rows("select * from notice") == []


def test_a_gfxreconstruct_replay_has_the_frames_of_its_original(plain_strobo, display):
    capturing = {
        "VK_INSTANCE_LAYERS": "VK_LAYER_LUNARG_gfxreconstruct",
        "GFXRECON_CAPTURE_FILE": "cube.gfxr",
        "GFXRECON_CAPTURE_FILE_TIMESTAMP": "false",
    }
    plain_strobo.execute(*PROGRAMS["vulkan"], env={**display, **capturing})
    trace = plain_strobo.record("gfxrecon-replay", "cube.gfxr", env=display)

    assert_frames_are_timed(trace)
    assert trace.column("select distinct draws from frame") == [1]


@pytest.mark.parametrize("starts", ["strobo", "mangohud"])
@pytest.mark.parametrize("api", PROGRAMS)
def test_frames_and_pictures_are_recorded_beside_mangohud(plain_strobo, display, api, starts):
    env = {**display, "MANGOHUD_CONFIG": "fps_only"}
    trace = record_beside(plain_strobo, MANGOHUD, starts, PROGRAMS[api], CAPTURE, env)

    assert_frames_are_timed(trace)
    assert trace.value("select count(pixels) from image") == 2
    assert "MANGOHUD" in trace.recording.stderr
