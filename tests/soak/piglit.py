"""Piglit's GL, GLES and OpenCL tests, in an order in which any prefix spans its groups."""

import ast
import gzip
import random
import re
import sysconfig
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

from soak.case import on_own_driver, on_zink

HOME = Path("/usr/lib") / sysconfig.get_config_var("MULTIARCH") / "piglit"
PROFILES = ("opengl", "quick_shader", "cl")

# How the names begin of tests that read their window back after a swap.
READ_THE_HUD = ("glx@glx-swap-singlebuffer", "glx@glx-buffer-age", "spec@!opengl 1.1@read-front")

# Mesa 22.3 fails these by itself, and 26.2 three of them. They pass after the flushes that timing
# a software driver needs, the wait for all work before an exit, or the readback of a target.
MASKED_FAULTS = {
    "spec@!opengl 3.0@clearbuffer-depth-cs-probe",
    "spec@arb_clip_control@arb_clip_control-depth-precision",
    "spec@arb_point_sprite@arb_point_sprite-checkerboard",
    "spec@arb_timer_query@query gl_timestamp",
    "spec@ext_timer_query@time-elapsed",
}

# Tests that reach out of bounds, use raw addresses, take all there is, or draw as often as a
# timestamp says. A GPU may have other users.
HARD_ON_A_GPU = re.compile(
    r"robust|bounds|oob|overflow|overrun|invalid|undefined|bindless|sparse|svm|pinned|indirect"
    r"|max|huge|large|big|leak|stress|stream|infinite|hang|loop|atomic|interlock|reset|fence|flush"
    r"|index|range|vram|mem|alloc|query_buffer"
)


def listed_tests():
    """Each test's name and command."""
    for profile in PROFILES:
        with gzip.open(HOME / "tests" / f"{profile}.xml.gz") as listing:
            tests = ElementTree.parse(listing).getroot()
        for test in tests:
            options = {each.get("name"): each.get("value") for each in test.findall("option")}
            yield test.get("name"), command_of(test.get("type"), options)


def command_of(kind, options):
    if kind == "cl_prog":
        words = ["cl-program-tester", ast.literal_eval(options["filename"])]
    else:
        words = ast.literal_eval(options["command"])

    program, *arguments = words
    arguments = [f"{HOME}/{word}" if "tests/" in word else word for word in arguments]
    if not kind.startswith("cl"):
        arguments += ["-auto", "-fbo"] if options["run_concurrent"] == "True" else ["-auto"]
    return [f"{HOME}/bin/{program}", *arguments]


def group_of(name):
    parts = name.split("@")
    return tuple(parts[: 2 if parts[0] in ("spec", "api") else 1])


def spread(tests, seed):
    """A group's share grows with the root of its size, or generated shaders would be most picks."""
    chance = random.Random(seed)
    groups = defaultdict(list)
    for test in sorted(tests):
        groups[group_of(test[0])].append(test)

    placed = []
    for members in groups.values():
        chance.shuffle(members)
        for rank, test in enumerate(members):
            placed.append(((rank + chance.random()) / len(members) ** 0.5, test))
    return [test for _, test in sorted(placed)]


def read_result(stdout, _directory):
    lines = [line for line in stdout.splitlines() if line.startswith("PIGLIT:")]
    return [] if lines[-1:] == ['PIGLIT: {"result": "skip" }'] else lines


def cases(seed):
    for name, command in spread(listed_tests(), seed):
        settings = {
            "env": {"PIGLIT_SOURCE_DIR": str(HOME)},
            "read_result": read_result,
            "reads_hud": name.startswith(READ_THE_HUD),
            "fault_is_masked": name in MASKED_FAULTS,
            "needs_software": bool(HARD_ON_A_GPU.search(name.lower())),
            "cpu_seconds": 2,
        }
        if Path(command[0]).name.startswith("cl-"):
            yield on_own_driver("piglit", f"cl@{name}", command, **settings)
        else:
            yield on_own_driver("piglit", name, command, **settings)
            yield on_zink("piglit", name, command, **settings)
