"""What the benchmarks share: paths, interleaved runs, and targets as ratios to a baseline."""

import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BUILD = Path(__file__).resolve().parents[1] / "build"
STROBO = BUILD / "bin" / "strobo"
SCRATCH = tempfile.TemporaryDirectory(prefix="strobo-bench-")

Word = str | Path


def program(name: str) -> Path:
    return BUILD / "bench-bin" / name


def scratch(name: str) -> Path:
    return Path(SCRATCH.name) / name


def environment(variables: Mapping[str, str] | None) -> dict[str, str]:
    return {"LP_NUM_THREADS": "1", **os.environ, **(variables or {})}


def run(command: Sequence[Word], variables: Mapping[str, str] | None = None) -> str:
    """Runs a command that must succeed, and returns what it printed."""
    result = subprocess.run(
        command, env=environment(variables), capture_output=True, text=True, cwd=SCRATCH.name
    )
    if result.returncode != 0:
        raise RuntimeError(f"{command[0]} ended with {result.returncode}: {result.stderr[-2000:]}")
    return result.stdout


def succeeds(*command: str) -> bool:
    found = shutil.which(command[0]) is not None
    return found and subprocess.run(command, capture_output=True).returncode == 0


def figures_of(command: Sequence[Word]) -> dict[str, float]:
    """Runs a program that prints its figures as a line of JSON, perhaps among other lines."""
    line = next(line for line in run(command).splitlines() if line.startswith("{"))
    figures: dict[str, float] = json.loads(line)
    return figures


@dataclass
class Cost:
    seconds: float
    mib: float
    processor_seconds: float = 0


def cost_of(command: Sequence[Word]) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise RuntimeError(f"{command} ended with wait status {status}")
    return Cost(
        time.perf_counter() - start, usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime
    )


def recorded(command: Sequence[Word], *options: str, trace: Path | None = None) -> list[Word]:
    """The command under Strobo, which writes scratch("run.strobo") unless a trace is given."""
    return [STROBO, "record", "-o", trace or scratch("run.strobo"), *options, "--", *command]


def ask_trace(sql: str, trace: Path | None = None) -> list[dict[str, Any]]:
    """Of the run last recorded, unless a trace is given."""
    command: list[Word] = [STROBO, "query", trace or scratch("run.strobo"), sql, "--format=json"]
    rows: list[dict[str, Any]] = json.loads(run(command))
    return rows


def value_of(sql: str, trace: Path | None = None) -> int:
    (row,) = ask_trace(sql, trace)
    (value,) = row.values()
    return int(value or 0)


def view(*arguments: str) -> Any:
    """A report on the run last recorded."""
    return json.loads(run([STROBO, "report", scratch("run.strobo"), *arguments, "--format=json"]))


def medians_of(runs: Sequence[Mapping[str, float]]) -> dict[str, float]:
    return {key: statistics.median(each[key] for each in runs) for key in runs[0]}


def interleave(
    contenders: Mapping[str, Callable[[], Mapping[str, float]]], rounds: int = 5
) -> dict[str, dict[str, float]]:
    """Runs the contenders in turn, so that drift hits all alike; gives each figure's median."""
    samples: dict[str, list[Mapping[str, float]]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, measure in contenders.items():
            samples[name].append(measure())

    return {name: medians_of(runs) for name, runs in samples.items()}


def report(what: str, value: float, unit: str, at_most: float | None = None) -> None:
    """Prints one figure, and whether it meets its target."""
    verdict = (
        ""
        if at_most is None
        else f"  target {at_most:g}: {'met' if value <= at_most else 'MISSED'}"
    )
    print(f"  {what:<64}{value:>10.3f} {unit:<6}{verdict}", flush=True)
