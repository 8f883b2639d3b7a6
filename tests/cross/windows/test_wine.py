"""Direct3D programs. Debian's Wine runs game.c on its own vkd3d; Proton is not here to be run."""

import shutil
from pathlib import Path

import pytest

from support.recipes import recipe

COMPILER = "x86_64-w64-mingw32-gcc"
NAMED = """
    SELECT kind, name, count(*) FROM resource
    WHERE name IN ('particles', 'G-buffer ä') GROUP BY 1, 2"""
MARKER_OPTIONS = 'echo "$DXVK_DEBUG $VKD3D_CONFIG"'


@pytest.fixture
def wine(plain_strobo, display, tmp_path):
    if not shutil.which("wine") or not shutil.which(COMPILER):
        pytest.skip("Wine or MinGW is missing; ./dev test tests/cross installs them")

    plain_strobo.environment.update(
        display,
        HOME=str(tmp_path),
        PATH=f"{plain_strobo.path.parent}:/usr/bin:/bin",
        WINEPREFIX=str(tmp_path / "prefix"),
        WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=",
        WINEDEBUG="-all",
    )
    yield plain_strobo
    plain_strobo.execute("wineserver", "--kill", status=None)
    shutil.rmtree(tmp_path / "prefix", ignore_errors=True)


def test_a_windows_program_on_direct3d_12_has_its_frames_and_names(wine):
    source = Path(__file__).with_name("game.c")
    wine.execute(
        COMPILER, "-Wall", "-Wextra", "-Werror", source, "-o", "game.exe", "-ld3d12", "-ldxgi"
    )
    steps = f"exec >report 2>log\n{recipe('steam.md', 'Wine')}"
    wine.execute("sh", "-ec", steps, timeout=300)
    trace = wine.open("run.strobo")

    assert trace.rows(NAMED) == [("buffer", "particles", 10), ("image", "G-buffer ä", 1)]
    assert trace.rows(
        "SELECT process.name, count(*) FROM frame JOIN process ON process.id = frame.process"
    ) == [("game.exe", 10)]
    assert "; vulkan; " in trace.text()
    assert "particles" in (wine.directory / "report").read_text()


@pytest.mark.parametrize(
    "variables, options, expected",
    [
        ({}, [], "markers debug_utils,app_debug_marker_only"),
        (
            {"DXVK_DEBUG": "hang", "VKD3D_CONFIG": "dxr"},
            [],
            "hang dxr,debug_utils,app_debug_marker_only",
        ),
        ({"VKD3D_CONFIG": "dxr"}, ["--no-d3d-markers"], " dxr"),
    ],
)
def test_marker_options_are_added_to_the_users_own(strobo, variables, options, expected):
    trace = strobo.record("sh", "-c", MARKER_OPTIONS, options=options, env=variables)

    assert trace.recording.stdout == expected + "\n"
