"""Games as Steam starts them: with its variables, no terminal, and in vessel.py's container."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from support.architectures import I386, I686, with_32_bit_drivers
from support.containers import require_bubblewrap
from support.recipes import recipe

DISPATCHES = "SELECT count(duration_ns) FROM event WHERE kind = 'dispatch'"
VESSEL = ("/usr/bin/python3", Path(__file__).with_name("vessel.py"))


@pytest.fixture
def steam(plain_strobo, tmp_path):
    """A game's folder, and neither it nor the container holds anything of Strobo's."""
    require_bubblewrap()
    game = tmp_path / "Deep Sky"
    game.mkdir()
    for program in ("vulkan-scenes", "gl-work", "../bin/strobo-demo"):
        shutil.copy(plain_strobo.program(program), game)

    plain_strobo.game = game
    plain_strobo.state = tmp_path / "home/.local/state/strobo"
    plain_strobo.environment.update(
        HOME=str(tmp_path / "home"),
        SteamAppId="480",
        STEAM_COMPAT_INSTALL_PATH=str(game),
        PATH=f"{plain_strobo.path.parent}:/usr/bin:/bin",
    )
    return plain_strobo


def launch(steam, *command, status=0):
    nowhere = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    steam.execute(*command, status=status, start_new_session=True, **nowhere)


@pytest.mark.parametrize(
    "program, scene", [("vulkan-scenes", "five-dispatches"), ("gl-work", "everything")]
)
@pytest.mark.parametrize("bits", [64, 32])
def test_a_game_in_the_container_is_recorded(steam, program, scene, bits):
    if bits == 32:
        with_32_bit_drivers(steam)
        shutil.copy(*I686.command(program), steam.game)
        steam.environment[
            "PRESSURE_VESSEL_FILESYSTEMS_RO"
        ] = f"{I386}:{steam.directory}/lavapipe.json"
    trace = steam.record(*VESSEL, steam.game / program, scene, options=["--stacks"])

    assert trace.value(DISPATCHES) == 5
    assert trace.value("SELECT count(*) FROM process") == 1
    assert {"stage_open", "make_target"} & set(trace.column("SELECT function FROM stack_frame"))
    assert "LD_PRELOAD" not in trace.recording.stderr


def test_the_container_hides_the_probe_unless_strobo_is_told_of_it(steam):
    del steam.environment["SteamAppId"]
    game = (*VESSEL, steam.game / "gl-work", "everything")

    assert "no GPU calls" in steam.record(*game).recording.stderr
    assert steam.record(*game, options=["--container"]).value(DISPATCHES) == 5


def test_the_launch_option_saves_a_hitch_where_the_docs_say(steam):
    """The game waits out --arm's two seconds before it plays on to its hitch."""
    (option,) = recipe("steam.md", "Catch a hitch").splitlines()
    script = '"$0" --frames 5 --size 64x36; sleep 2; "$0" --frames 40 --size 64x36 --hitch 30'
    game = (*VESSEL, "sh", "-c", script, steam.game / "strobo-demo")
    launch(steam, *option.removesuffix("%command%").split(), *game)

    (saved,) = steam.state.glob("Deep Sky-*-1.strobo")
    assert steam.open(saved).value("SELECT max(duration_ns) FROM frame WHERE number > 0") > 33e6
    assert f"saved {saved}: " in (steam.state / "strobo.log").read_text()


def test_the_log_tells_why_a_game_did_not_start(steam):
    launch(steam, "strobo", "record", "--kep", "10s", "--", "game\x1b[2J", status=2)
    log = (steam.state / "strobo.log").read_text()

    assert re.match(r"[\d-]+ [\d:]+ \[\d+\] strobo record --kep 10s -- 'game\\x1b\[2J'\n", log)
    assert "record has no option --kep" in log


def test_other_launchers_ask_for_the_same_place(strobo, tmp_path):
    state = {"XDG_STATE_HOME": str(tmp_path / "state")}
    for _ in range(2):
        strobo.run("record", "--unattended", "--", "true", env=state)

    assert len(list(tmp_path.glob("state/strobo/true-*.strobo"))) == 2
    assert (tmp_path / "state/strobo/strobo.log").read_text().count("made no GPU calls") == 2


def test_the_recipe_for_other_containers(steam):
    del steam.environment["SteamAppId"]
    (steam.game / "gl-work").rename(steam.directory / "gl-work")
    (steam.directory / "game").write_text("#!/bin/sh\nexec ./gl-work everything\n")
    (steam.directory / "game").chmod(0o755)
    steam.execute("sh", "-ec", recipe("steam.md", "Other containers"))

    assert steam.open("run.strobo").value(DISPATCHES) == 5
