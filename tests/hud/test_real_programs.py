"""The HUD over other people's programs, read from screenshots."""

import pytest

from support import drivers
from support.hud import shown

FRAME_PRESET = r"(\d+) ?FPS.*low ?(\d+).*Frame time.*GPU busy.*Limited by +(CPU|GPU|presentation)"
GLMARK = ("-s", "400x300", "-b", "build:duration=600")


@pytest.mark.parametrize(
    "program, env",
    [
        (("vkcube",), drivers.validation("debian")),
        (("glmark2", *GLMARK), {}),
        (("glmark2", *GLMARK), {"MESA_GL_VERSION_OVERRIDE": "2.1"}),
        (("glmark2-es2", *GLMARK), {}),
        (("glmark2-es2", *GLMARK), {"MESA_GLES_VERSION_OVERRIDE": "2.0"}),
    ],
    ids=["vkcube", "glmark2", "gl-2.1", "glmark2-es2", "gles-2.0"],
)
def test_the_frame_preset_can_be_read(plain_strobo, display, program, env):
    with shown(plain_strobo, display, "hud", "--", *program, env={**env, "MESA_DEBUG": "1"}) as hud:
        corner = 100 if program == ("vkcube",) else 0
        match = hud.wait_for_text(
            FRAME_PRESET, (corner + 8, corner + 8, corner + 266, corner + 220)
        )
        hud.recorder.terminate()
        output = "".join(hud.recorder.communicate(timeout=60))

    assert int(match[1]) > 0
    assert "Validation" not in output and "User error" not in output
    assert list(plain_strobo.directory.glob("*.strobo")) == []
