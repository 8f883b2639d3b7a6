"""The HUD: the CPU time that it adds to a frame, against MangoHud's.

Both show the frame rate, a plot of frame times, and the load on CPU and GPU. Strobo's cost includes
timing the program's work, sampling counters, and the recorder. On a software driver, both include
filling the HUD's pixels. Set CANVAS_ON_DEVICE=1 to use EGL's first device.
"""

import json
import shutil
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

from harness import STROBO, Word, medians_of, program, report, run, scratch

LIKE_PRESET = "[frame]\nfps\nframe-time\nlimit\n"
LIKE_MANGOHUD = {"MANGOHUD_CONFIG": "fps,frametime,frame_timing,cpu_stats,gpu_stats"}
RATE = "144"
ROUNDS = 7


def under_xvfb(number: int) -> list[Word]:
    """A HUD may look at the display before the program does, so the server must not restart."""
    return ["xvfb-run", "-n", str(100 * number), "-a", "-s", "-noreset -screen 0 1280x1024x24"]


def cost_of(command: Sequence[Word]) -> Mapping[str, float]:
    line = next(line for line in run(command, LIKE_MANGOHUD).splitlines() if line.startswith("{"))
    cost: dict[str, float] = json.loads(line)
    recorder_ns = cost["parent_ns"] if STROBO in command else 0
    return {**cost, "total_ns": cost["process_ns"] + recorder_ns}


def side_by_side(commands: Mapping[str, Sequence[Word]]) -> dict[str, dict[str, float]]:
    """Each figure's median. The programs mostly sleep, so all can meet the same moment's noise."""
    with ThreadPoolExecutor(len(commands)) as pool:
        rounds = [dict(zip(commands, pool.map(cost_of, commands.values()))) for _ in range(ROUNDS)]
    return {who: medians_of([each[who] for each in rounds]) for who in commands}


def measure(api: str, name: str, *, has_window: bool) -> None:
    config = scratch("hud.conf")
    config.write_text(LIKE_PRESET)
    wrappers: dict[str, list[Word]] = {
        "plain": [],
        "MangoHud": ["mangohud"],
        "Strobo": [STROBO, "hud", "--config", config, "--"],
    }
    costs = side_by_side(
        {
            who: [*(under_xvfb(number) if has_window else []), *wrapper, program(name), RATE]
            for number, (who, wrapper) in enumerate(wrappers.items(), 1)
        }
    )
    if costs["plain"]["covered"] or not (
        costs["MangoHud"]["covered"] and costs["Strobo"]["covered"]
    ):
        raise RuntimeError(f"a HUD is missing from the {api} window")

    for key, where in (("thread_ns", "on the presenting thread"), ("total_ns", "in all")):
        theirs, ours = (costs[who][key] - costs["plain"][key] for who in ("MangoHud", "Strobo"))
        report(f"{api} at {RATE} FPS, {where}: MangoHud adds", theirs / 1e3, "µs")
        report("  Strobo adds", ours / 1e3, "µs")
        report("  which is", ours / theirs, "x", 0.5)
    report("  of Strobo's, in the recorder", costs["Strobo"]["parent_ns"] / 1e3, "µs")


if __name__ == "__main__":
    if not shutil.which("mangohud"):
        sys.exit("MangoHud, the baseline, is not installed")
    measure("OpenGL", "hud-load-gl", has_window=False)
    if shutil.which("xvfb-run"):
        measure("Vulkan", "hud-load-vulkan", has_window=True)
