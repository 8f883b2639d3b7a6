"""The timing views on ten million events, against one grouping of the same events in SQL."""

import os
import subprocess
from collections.abc import Sequence

from harness import STROBO, Word, program, report, run, scratch

EVENT_BYTES = 10_000_000 * 19 * 8
BASELINE = "select pipeline, count(*), sum(duration_ns) from event group by pipeline"
VIEWS = [
    "summary",
    "findings",
    "workload",
    "hitches",
    "spread",
    "pipelines",
    "expensive",
    "barriers",
    "state",
    "targets",
    "tree",
    "events",
    "events --sort duration --offset 5000000",
    "event --id 5000000",
]


def cost(command: Sequence[Word]) -> tuple[float, int]:
    """A command's processor seconds and peak bytes."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise RuntimeError(f"{command} ended with wait status {status}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024


def measure(shape: str) -> None:
    trace = scratch(f"{shape}.strobo")
    run([program("many-events"), shape, trace])
    baseline, _ = cost([STROBO, "query", trace, BASELINE])
    report(f"{shape}: grouping in SQL", baseline, "s")

    peak = 0
    for view in VIEWS:
        seconds, size = cost([STROBO, "report", trace, *view.split()])
        what = f"{shape}: {view}, {seconds:.2f} s, {size >> 20} MiB"
        report(what, seconds / baseline, "x SQL", at_most=1)
        peak = max(peak, size)
    report(f"{shape}: most memory, of the events' own size", peak / EVENT_BYTES, "x", at_most=0.2)


if __name__ == "__main__":
    measure("draws")
    measure("kernels")
