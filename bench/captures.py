"""What the benchmarks of captures share: programs that time their own frames, run with a capture
in every frame, in the last one alone, in none, and without Strobo.

These run side by side and take turns at the GPU, so that all meet it at the same clock speed.
"""

import statistics
import subprocess
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from harness import Word, environment, recorded, report, run, scratch

GPU_BOUND_NS = 8_000_000
OUTSIDE_AT_MOST = 1.02
FRAMES_IN_TURN = 20


@dataclass(frozen=True)
class Workload:
    """A program that prints as heatmap/frame_timer.h does, and ends its line with these numbers."""

    start: tuple[Word, ...]
    turns: int
    frames: int
    rounds: int = 5
    polls: bool = False

    def command(self) -> list[Word]:
        settings = ["env", "POLL_FENCES=1"] if self.polls else []
        return [*settings, *self.start, str(self.turns), str(self.frames)]


@dataclass(frozen=True)
class Capture:
    kind: str
    at_most: float

    # Given a trace, and how many frames it captured. A probe that missed work would look fast.
    check: Callable[[Workload, Path, int], None]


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


def bound_by_gpu(cheap: Workload) -> Workload:
    trial = replace(cheap, turns=16 * cheap.turns, frames=9)
    turns = round(trial.turns * GPU_BOUND_NS / times_in(run(trial.command()))["frame_ns"])
    frames = min(cheap.frames, 2 * FRAMES_IN_TURN)
    return replace(cheap, turns=max(trial.turns, turns), frames=frames, rounds=3)


class Contender:
    """A program that waits for its turn before each stretch of frames, and before it ends."""

    def __init__(self, command: list[Word]) -> None:
        self.process = subprocess.Popen(
            command,
            env=environment({"FRAMES_IN_TURN": str(FRAMES_IN_TURN)}),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def await_rest(self) -> None:
        assert self.process.stdout
        if self.process.stdout.readline() != "waiting\n":
            raise RuntimeError(f"{self.process.args!r} failed: {self.process.communicate()[1]}")

    def take_turn(self) -> None:
        print(file=self.process.stdin, flush=True)
        self.await_rest()

    def finish(self) -> dict[str, float]:
        output, errors = self.process.communicate("\n")
        if self.process.returncode != 0:
            raise RuntimeError(f"{self.process.args!r} failed: {errors}")
        return times_in(output)


def take_turns(commands: Mapping[str, list[Word]], frames: int) -> dict[str, dict[str, float]]:
    contenders = {name: Contender(command) for name, command in commands.items()}
    for contender in contenders.values():
        contender.await_rest()

    for _ in range(0, frames, FRAMES_IN_TURN):
        for contender in contenders.values():
            contender.take_turn()
    return {name: contender.finish() for name, contender in contenders.items()}


def with_capture(workload: Workload, capture: Capture, count: int, trace: Path) -> list[Word]:
    """Captures the last `count` frames."""
    frames = f"{workload.frames - count}-{workload.frames - 1}"
    return recorded(workload.command(), "--capture", capture.kind, "--frames", frames, trace=trace)


def report_frames(name: str, workload: Workload, capture: Capture, on_hardware: bool) -> None:
    """Gives the median frame of the median round. The run last recorded captured every frame."""
    inside, outside = scratch("run.strobo"), scratch("outside.strobo")
    commands = {
        "plain": workload.command(),
        "timed": recorded(workload.command(), trace=scratch("timed.strobo")),
        "outside": with_capture(workload, capture, 1, outside),
        "inside": with_capture(workload, capture, workload.frames, inside),
        # Captures are still being saved during the next turn, so it is one that does not count.
        "spacer": workload.command(),
    }
    rounds = [take_turns(commands, workload.frames) for _ in range(workload.rounds)]
    capture.check(workload, inside, workload.frames)
    capture.check(workload, outside, 1)

    plain = statistics.median(each["plain"]["frame_ns"] for each in rounds)
    report(f"{name}, {workload.turns} turns: whole frame, plain", plain / 1e6, "ms")
    for what, key, figure, at_most in (
        (f"  with --capture {capture.kind}", "inside", "frame_ns", capture.at_most),
        ("    the first such frame", "outside", "last_frame_ns", None),
        ("  outside the captured range", "outside", "frame_ns", OUTSIDE_AT_MOST),
        ("    with no --capture at all", "timed", "frame_ns", None),
    ):
        ratios = [each[key][figure] / each["plain"]["frame_ns"] for each in rounds]
        spread = f"{what} ({min(ratios):.2f} to {max(ratios):.2f})"
        report(spread, statistics.median(ratios), "x", at_most if on_hardware else None)
