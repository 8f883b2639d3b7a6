"""What --capture shaders costs a frame, and how truly it reads two loops that cost 1:9."""

import subprocess
import time
from dataclasses import replace
from pathlib import Path

from bands import bands, fragments_of
from captures import Capture, Workload, bound_by_gpu, is_on_hardware, report_frames
from harness import ask_trace, program, report

AT_MOST = 3
UNSUPPORTED = 77
LOOPS = Path(__file__).parent / "code" / "work.glsl"

# Each scene's stage with the loops, the part of the square that it runs for, and the square's side
# on hardware.
SCENES = {
    "compute": ("compute", 1.0, 2048),
    "fragment": ("fragment", 1.0, 512),
    "rays": ("closest_hit", 5 / 8, 1024),
    "branches": ("compute", 1.0, 2048),
}


def scene(name: str, side: int, frames: int) -> Workload:
    return Workload((program("shader-scenes"), name, str(side)), 1, frames)


def long_loop(workload: Workload, trace: Path | None = None) -> dict[str, float]:
    """The executions of its line, and its share of its stage's ticks."""
    lines = LOOPS.read_text().splitlines()
    (number,) = (index for index, line in enumerate(lines, 1) if line.endswith("// LONG"))
    is_long = f"line = {number} AND file LIKE '%{LOOPS.name}'"
    (row,) = ask_trace(
        f"""SELECT sum(executions * ({is_long})) AS executions,
                   100.0 * sum(ticks * ({is_long})) / sum(ticks) AS percent
            FROM shader_line WHERE stage = '{SCENES[str(workload.start[1])][0]}'""",
        trace,
    )
    return row


def check_executions(workload: Workload, trace: Path, count: int) -> None:
    _, name, side = map(str, workload.start)
    expected = SCENES[name][1] * int(side) ** 2 * 9 * workload.turns * count
    if (counted := long_loop(workload, trace)["executions"]) != expected:
        raise RuntimeError(f"the long loop is counted {counted} times of {expected}")


def report_loops(workload: Workload) -> None:
    percent = long_loop(workload)["percent"]
    verdict = "met" if 80 <= percent <= 97 else "MISSED"
    report(f"  the long loop's line (80 to 97: {verdict})", percent, "%")


def check_fragments(workload: Workload, trace: Path, count: int) -> None:
    sql = "SELECT sum(invocations) AS fragments FROM shader_profile WHERE stage = 'fragment'"
    (row,) = ask_trace(sql, trace)
    if row["fragments"] != (drawn := fragments_of(workload) * count):
        raise RuntimeError(f"the profiles count {row['fragments']} of {drawn} fragments")


def report_tiny_loops() -> None:
    """The heatmap's cheap scene, in which measuring is far more work than what is measured."""
    profiles = Capture("shaders", AT_MOST, check_fragments)
    report_frames("tiny loops", bands(1920, 1080, 100), profiles, True)


def report_branches() -> None:
    """A long shader. Compiling it takes long enough that one round must do."""
    workload = replace(scene("branches", SCENES["branches"][2], 60), turns=8, rounds=1)
    start = time.monotonic()
    report_frames("64 branches", workload, Capture("shaders", AT_MOST, check_executions), True)
    report("  the round took, mostly in compiling", time.monotonic() - start, "s")


def main() -> None:
    on_hardware = is_on_hardware(scene("compute", 8, 1))
    profiles = Capture("shaders", AT_MOST, check_executions)

    for name in ("compute", "fragment", "rays"):
        trial = subprocess.run(scene(name, 8, 1).command(), capture_output=True)
        if trial.returncode == UNSUPPORTED:
            print(f"  The driver cannot run the scene {name}.")
            continue

        cheap = scene(name, SCENES[name][2], 200) if on_hardware else scene(name, 64, 5)
        costly = bound_by_gpu(cheap)
        report_frames(f"costly {name}", costly, profiles, on_hardware)
        report_loops(costly)
        report_frames(f"cheap {name}", cheap, profiles, on_hardware)

    if on_hardware:
        report_tiny_loops()
        report_branches()


if __name__ == "__main__":
    main()
