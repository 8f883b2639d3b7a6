"""The HUD in GL and GLES contexts, which it must leave as it found them."""

import pytest
from PIL import Image

from support import hud as huds
from support.hud import MARGIN, WIDTH, WINDOW, is_near, panel_box, read_text
from support.pictures import save_pngs

APIS = {"es": (), "desktop": ("desktop",)}
CORE = {"MESA_GL_VERSION_OVERRIDE": "4.5"}
AS_GPU = {"force_gl_renderer": "A GPU"}


def play(strobo, scenario, api="es", options=(), env=None):
    """Returns the trace and the last window, whose panel must be whole and in its place."""
    program = (strobo.program("hud-gl"), scenario, *APIS[api])
    env = {"XDG_CONFIG_HOME": strobo.directory, **(env or {})}
    trace = strobo.record(*program, options=("--hud", *options), env=env)
    pixels = (strobo.directory / "shown.raw").read_bytes()
    window = Image.frombytes("RGBA", (WINDOW, WINDOW), pixels, "raw", "RGBA", 0, -1)
    top = window.crop((0, 0, WINDOW, WINDOW - 1)).convert("RGB")

    assert trace.recording.stdout == ""  # the debug callback prints errors
    assert panel_box(top)[:3] == (MARGIN, MARGIN, MARGIN + WIDTH)
    assert is_near(top.getpixel((MARGIN, MARGIN)), huds.PANEL_ON_WHITE, tolerance=4)
    assert any(is_near(colour, huds.WELL, tolerance=1) for _, colour in top.getcolors(10_000))
    return trace, top.crop(panel_box(top))


@pytest.mark.parametrize("api, env", [("es", {}), ("desktop", {}), ("desktop", CORE)])
def test_state_that_would_hide_it_is_put_back_with_the_pending_error(strobo, api, env):
    play(strobo, "hostile-state", api, env=env)


def test_a_gpus_single_draw_is_legible_too(plain_strobo):
    trace, panel = play(plain_strobo, "second-context", env=AS_GPU)

    assert set(trace.column("SELECT name FROM device")) == {"A GPU"}
    assert "Frame time" in read_text(panel)


@pytest.mark.parametrize(
    "scenario, frames",
    [("hostile-state", 5), ("offscreen-target", 5), ("srgb-window", 5), ("invented-names", 10)],
)
def test_a_driver_that_draws_textures_shows_it_as_one(plain_strobo, scenario, frames):
    env = {
        **AS_GPU,
        "LD_PRELOAD": str(plain_strobo.library("libhud-draw-texture.so")),
        "MESA_EXTENSION_OVERRIDE": "+GL_NV_draw_texture",
    }
    _, panel = play(plain_strobo, scenario, "desktop", env=env)

    assert "Frame time" in read_text(panel)
    assert (plain_strobo.directory / "stuck.log").read_text().count("stuck") == frames


def test_an_unshared_second_context_keeps_its_things_and_gets_hud_and_timing(strobo):
    trace, panel = play(strobo, "second-context")

    assert "Frame time" in read_text(panel)
    assert trace.value("SELECT count(DISTINCT queue) FROM event WHERE duration_ns >= 0") == 2
    assert trace.rows("SELECT * FROM loss") == []


def test_names_that_the_program_invents_are_its_own(strobo):
    trace, panel = play(strobo, "invented-names", "desktop")

    assert "Frame time" in read_text(panel)
    assert trace.value("SELECT count(*) FROM resource WHERE kind = 'buffer'") == 64
    assert trace.value("SELECT count(*) FROM event WHERE duration_ns IS NULL") == 0


def test_it_lands_in_the_window_while_a_framebuffer_object_is_bound(strobo):
    play(strobo, "offscreen-target")


@pytest.mark.parametrize("api, lacking", [("desktop", ""), ("es", "-GL_EXT_sRGB_write_control")])
def test_an_srgb_window_shows_the_same_colours(plain_strobo, api, lacking):
    play(plain_strobo, "srgb-window", api, env={"MESA_EXTENSION_OVERRIDE": lacking})


def test_a_deleted_program_stays_in_use(strobo):
    trace, _ = play(strobo, "deleted-program", env=AS_GPU)

    assert "was deleted" in trace.value("SELECT message FROM notice")


def test_it_is_in_neither_the_trace_nor_its_pictures(plain_strobo):
    options = ("--detail", "draws", "--capture", "framebuffer", "--frames", "0-10000")
    trace, _ = play(plain_strobo, "srgb-window", options=options)

    pictures = save_pngs(trace).values()
    assert len(pictures) == trace.value("SELECT count(*) FROM frame")
    assert [panel_box(picture) for picture in pictures] == [None] * len(pictures)
    assert trace.value("SELECT count(*) FROM event WHERE kind = 'draw'") == 0
    assert trace.value("SELECT count(*) FROM pipeline") == 0


def test_a_program_that_stops_presenting_loses_nothing(plain_strobo):
    trace, _ = play(plain_strobo, "never-again")

    assert trace.value("SELECT sum(draws) FROM event WHERE kind = 'submit'") == 5000
    assert trace.rows("SELECT * FROM loss") == []
