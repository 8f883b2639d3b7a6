"""What the benchmarks of captures share: programs that time their own frames, run with a capture
in every frame, in the last one alone, and without Strobo."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from harness import Word, interleave, recorded, report, run

GPU_BOUND_NS = 8_000_000
OUTSIDE_AT_MOST = 1.02


@dataclass(frozen=True)
class Workload:
    """A program that prints as heatmap/frame_timer.h does, and ends its line with these numbers."""

    start: tuple[Word, ...]
    turns: int
    frames: int

    def command(self) -> list[Word]:
        return [*self.start, str(self.turns), str(self.frames)]


@dataclass(frozen=True)
class Capture:
    kind: str
    at_most: float

    # Given how many frames were captured. A probe that missed work would look fast.
    check: Callable[[Workload, int], None]


def facts_in(output: str) -> dict[str, str]:
    return dict(line.split(" ", 1) for line in output.splitlines())


def times_in(output: str) -> dict[str, float]:
    return {key: float(value) for key, value in facts_in(output).items() if key.endswith("_ns")}


def is_on_hardware(trial: Workload) -> bool:
    machine = facts_in(run(trial.command()))
    print(f"  on {machine['device']}")
    if machine["hardware"] != "1":
        print("  This is a software driver, so the targets for whole frames get no verdict.")
    return machine["hardware"] == "1"


def plainly(workload: Workload) -> dict[str, float]:
    return times_in(run(workload.command()))


def with_capture(workload: Workload, capture: Capture, count: int) -> dict[str, float]:
    """Captures the last `count` frames."""
    frames = f"{workload.frames - count}-{workload.frames - 1}"
    output = run(recorded(workload.command(), "--capture", capture.kind, "--frames", frames))
    capture.check(workload, count)
    return times_in(output)


def bound_by_gpu(cheap: Workload) -> Workload:
    trial = replace(cheap, turns=16 * cheap.turns, frames=9)
    turns = round(trial.turns * GPU_BOUND_NS / plainly(trial)["frame_ns"])
    return replace(cheap, turns=max(trial.turns, turns))


def report_frames(name: str, workload: Workload, capture: Capture, on_hardware: bool) -> None:
    """Targets are for the median frame. The mean also holds the first one's allocations."""
    contenders = {
        "plain": partial(plainly, workload),
        "inside": partial(with_capture, workload, capture, workload.frames),
        "outside": partial(with_capture, workload, capture, 1),
    }
    times = interleave(contenders, rounds=3)
    plain = times["plain"]

    report(f"{name}, {workload.turns} turns: whole frame, plain", plain["frame_ns"] / 1e6, "ms")
    for what, key, figure, at_most in (
        (f"  with --capture {capture.kind}", "inside", "frame_ns", capture.at_most),
        ("    by the mean", "inside", "mean_frame_ns", None),
        ("  outside the captured range", "outside", "frame_ns", OUTSIDE_AT_MOST),
    ):
        report(what, times[key][figure] / plain[figure], "x", at_most if on_hardware else None)
