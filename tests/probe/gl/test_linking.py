"""The preloaded probe sees GL however it is found, and changes nothing else about linking."""

import pytest

CTYPES = """
from ctypes import CDLL, CFUNCTYPE, byref, c_int, c_void_p as P
egl, gles = CDLL("libEGL.so.1"), CDLL("libGLESv2.so.2")
egl.eglGetPlatformDisplay.restype = egl.eglCreateContext.restype = P
egl.eglGetProcAddress.restype = P
display = P(egl.eglGetPlatformDisplay(0x31DD, None, None))
assert egl.eglInitialize(display, None, None)
context = P(egl.eglCreateContext(display, None, None, (c_int * 3)(0x3098, 2, 0x3038)))
assert egl.eglMakeCurrent(display, None, None, context)
name = c_int()
gles.glGenBuffers(1, byref(name))
gles.glBindBuffer(0x8892, name)
gles.glBufferData(0x8892, P(48), bytes(48), 0x88E4)
CFUNCTYPE(None)(egl.eglGetProcAddress(b"glFinish"))()
"""


@pytest.mark.parametrize("program", ["gl-loader", "gl-loader-asan"])
def test_dlsym_finds_no_gl_in_a_program_that_has_none(plain_strobo, program):
    names = ["glDrawArrays", "eglSwapBuffers", "glXGetProcAddressARB", "glob"]
    command = [plain_strobo.program(program), "find", *names]
    trace = plain_strobo.record(*command)

    assert trace.recording.stdout == plain_strobo.execute(*command).stdout
    assert trace.recording.stdout.count("absent") == 9
    assert trace.rows("select * from process") == []


@pytest.mark.parametrize("preload, expected", [("", "null\n"), ("libGLESv2.so.2", "bound\n")])
def test_a_weak_reference_is_null_unless_a_library_defines_it(strobo, preload, expected):
    trace = strobo.record(strobo.program("gl-weak"), env={"LD_PRELOAD": preload})

    assert trace.recording.stdout == expected


@pytest.mark.parametrize("launcher", [[], ["env", "ASAN_OPTIONS=detect_leaks=0"]])
def test_address_sanitizer_still_starts_and_finds_faults(plain_strobo, launcher):
    program = plain_strobo.program("gl-loader-asan")
    trace = plain_strobo.record(*launcher, program, "overflow", status=1)

    assert "heap-buffer-overflow" in trace.recording.stderr


def test_a_library_opens_its_sibling_through_its_own_runpath(plain_strobo):
    library = plain_strobo.library("libgl-opener.so")
    trace = plain_strobo.record(plain_strobo.program("gl-loader"), "run", library)

    assert trace.recording.stdout == "42\n"


def test_rtld_next_stays_relative_to_its_caller(plain_strobo):
    preload = {"LD_PRELOAD": str(plain_strobo.library("libgl-interposer.so"))}
    loader = plain_strobo.record(plain_strobo.program("gl-loader"), env=preload)
    work = plain_strobo.record(plain_strobo.program("gl-work"), "everything", env=preload)

    assert loader.recording.stdout == "getppid\n"
    assert work.recording.stdout.count("swap") == work.value("select count(*) from frame") == 5


def test_gl_that_only_a_local_plugin_links_is_recorded(strobo):
    trace = strobo.record(strobo.program("gl-loader"), "run", strobo.library("libgl-plugin.so"))

    assert trace.column("select draws from frame") == [2, 2, 2]


def test_python_is_recorded_through_ctypes_without_a_surface(plain_strobo):
    trace = plain_strobo.record("/usr/bin/python3", "-c", CTYPES)

    assert trace.rows("select name, bytes from event where kind = 'copy'") == [("glBufferData", 48)]
    assert trace.column("select name from call where kind = 'wait'") == ["glFinish"]


def test_linked_glx_is_recorded_until_its_display_closes(strobo, display):
    trace = strobo.record(strobo.program("gl-glx"), env=display)

    assert trace.rows("select draws, gpu_busy_ns > 0 from frame") == [(1, 1)] * 4
    assert trace.value("select end_ns from device") is not None


def test_gl_built_on_gl_is_recorded_at_the_top_only(strobo):
    env = {"FRONT_BACK_END": str(strobo.library("libmock-gl.so"))}
    trace = strobo.record(strobo.program("gl-on_front"), 4, env=env)

    assert trace.column("select name from device") == ["front"]
    assert trace.column("select draws from frame") == [1] * 4
