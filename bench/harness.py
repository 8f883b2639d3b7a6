"""What the benchmarks share: paths, interleaved runs, and targets as ratios to a baseline."""

import os
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

BUILD = Path(__file__).resolve().parents[1] / "build"
STROBO = BUILD / "bin" / "strobo"
SCRATCH = tempfile.TemporaryDirectory(prefix="strobo-bench-")

Word = str | Path


def program(name: str) -> Path:
    return BUILD / "bench-bin" / name


def scratch(name: str) -> Path:
    return Path(SCRATCH.name) / name


def run(command: Sequence[Word], variables: Mapping[str, str] | None = None) -> str:
    """Runs a command that must succeed, and returns what it printed."""
    environment = {"LP_NUM_THREADS": "1", **os.environ, **(variables or {})}
    result = subprocess.run(
        command, env=environment, capture_output=True, text=True, cwd=SCRATCH.name
    )
    if result.returncode != 0:
        raise RuntimeError(f"{command[0]} ended with {result.returncode}: {result.stderr[-2000:]}")
    return result.stdout


def recorded(command: Sequence[Word], *options: str) -> list[Word]:
    """The command under Strobo, which writes scratch("run.strobo")."""
    return [STROBO, "record", "-o", scratch("run.strobo"), *options, "--", *command]


def interleave(
    contenders: Mapping[str, Callable[[], Mapping[str, float]]], rounds: int = 5
) -> dict[str, dict[str, float]]:
    """Runs the contenders in turn, so that drift hits all alike; gives each figure's median."""
    samples: dict[str, list[Mapping[str, float]]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, measure in contenders.items():
            samples[name].append(measure())

    return {
        name: {key: statistics.median(each[key] for each in runs) for key in runs[0]}
        for name, runs in samples.items()
    }


def report(what: str, value: float, unit: str, at_most: float | None = None) -> None:
    """Prints one figure, and whether it meets its target."""
    verdict = (
        ""
        if at_most is None
        else f"  target {at_most:g}: {'met' if value <= at_most else 'MISSED'}"
    )
    print(f"  {what:<64}{value:>10.3f} {unit:<6}{verdict}", flush=True)
