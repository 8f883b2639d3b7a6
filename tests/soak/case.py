"""A program to run with and without Strobo, and the ways to run it."""

from dataclasses import dataclass, field
from typing import Callable

from support.drivers import UNOPTIMISED, ZINK

EVERY_CAPTURE = "framebuffer,targets,heatmap,shaders,statistics"
GL_CAPTURES = "framebuffer,targets,statistics"  # the others would move the program to Zink
MODES = ("default", "everything")


def whole_output(stdout, _directory):
    return stdout.splitlines()


@dataclass
class Case:
    suite: str
    name: str
    command: list
    env: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)  # bytes by name, put in the folder that it runs in
    captures: str = EVERY_CAPTURE
    frames: str = "0-5"  # those that are captured
    reads_hud: bool = False  # it reads its window back after a swap, so the HUD stays hidden
    fault_is_masked: bool = False  # it fails by a fault of the driver's, but not under Strobo
    needs_software: bool = False  # it names a software driver, or could make a GPU fault
    cpu_seconds: int = 60  # a plain run that needs more is left out

    # The lines that must not change, from a run's output and the folder that it ran in.
    # Without any, the case did not apply to this driver.
    read_result: Callable = whole_output

    @property
    def key(self):
        return f"{self.suite}/{self.name}"

    def options(self, mode):
        """For `strobo record`."""
        if mode == "default":
            return []
        hud = "--hud=off" if self.reads_hud else "--hud"
        return ["--detail", "draws", "--capture", self.captures, "--frames", self.frames, hud]


def on_own_driver(suite, name, command, **more):
    return Case(suite, name, command, captures=GL_CAPTURES, **more)


def on_zink(suite, name, command, env=(), **more):
    """Without its thread, in plain runs as in those with a heatmap."""
    env = {**dict(env), **ZINK, **UNOPTIMISED, "GALLIUM_THREAD": "0"}
    return Case(f"{suite}-zink", name, command, env, **{**more, "needs_software": True})


def on_both_drivers(*arguments, **more):
    return [place(*arguments, **more) for place in (on_own_driver, on_zink)]
