"""Traces of 200 million events beside ones of 20 million, and the recorder at its limit."""

import json
import os
import statistics
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from harness import (
    STROBO,
    Cost,
    cost_of,
    interleave,
    program,
    recorded,
    report,
    run,
    scratch,
    value_of,
)

EVENTS = int(os.environ.get("STROBO_BENCH_EVENTS", 200_000_000))
PICTURE_BYTES_PER_EVENT = 20  # events alone would not take the file past 4 GB
SHAPES = ("draws", "passes", "kernels")
VIEWER = Path(__file__).parents[1] / "viewer" / "drive.mjs"

# No total in the index answers this, so it reads every event.
FULL_SCAN = ("events", "--search", "no such name")

RECORDER_RATE = 5_000_000
FLOOD_FRAMES = 5000


def median_of_three(measure: Callable[[], Cost]) -> Cost:
    return sorted((measure() for _ in range(3)), key=lambda cost: cost.seconds)[1]


def first_picture(trace: Path, *words: str) -> Cost:
    def measure() -> Cost:
        figures = json.loads(run(["node", VIEWER, STROBO, trace, *words]))
        return Cost(figures["ms"] / 1000, figures["server_mib"])

    return median_of_three(measure)


def write_trace(trace: Path, shape: str, events: int) -> Cost:
    pictures = str(PICTURE_BYTES_PER_EVENT)
    writing = cost_of([program("viewer-trace"), trace, str(events), shape, pictures])
    report(f"{shape}: the file of {events:,} events", trace.stat().st_size / 1e9, "GB")

    with trace.open("rb") as file:
        os.fsync(file)
    return writing


def costs_of_opening(trace: Path) -> dict[str, Cost]:
    return {
        "summary": median_of_three(lambda: cost_of([STROBO, "report", trace])),
        "first picture": first_picture(trace, "overview"),
        "first picture, on the timeline": first_picture(trace, "timeline"),
        "first picture, in a browser at rest": first_picture(trace, "overview", "rested"),
        "the same, on the timeline": first_picture(trace, "timeline", "rested"),
    }


def mean_scan(trace: Path, times: int) -> dict[str, float]:
    costs = [cost_of([STROBO, "report", trace, *FULL_SCAN]) for _ in range(times)]
    return {key: statistics.mean(asdict(cost)[key] for cost in costs) for key in asdict(costs[0])}


def report_growth(small: Cost, large: Cost) -> None:
    if large.processor_seconds:
        report("    processor time", large.processor_seconds, "s")
    report("    against a tenth of the events", large.seconds / small.seconds, "x", at_most=12)
    report("    peak memory", large.mib, "MiB", at_most=1024)


def measure_reading(shape: str) -> None:
    small, large = scratch("tenth.strobo"), scratch("large.strobo")
    writing_small = write_trace(small, shape, EVENTS // 10)
    writing = write_trace(large, shape, EVENTS)
    what = f"{shape}: the writer's memory, {writing.mib:.0f} MiB, against a tenth"
    report(what, writing.mib / writing_small.mib, "x", at_most=1.1)

    opening_small = costs_of_opening(small)
    for name, cost in costs_of_opening(large).items():
        report(f"{shape}: {name}", cost.seconds, "s", at_most=1)
        report_growth(opening_small[name], cost)

    # Ten short scans take as long as a long one, and so meet as much of the machine's noise.
    scans = interleave(
        {"small": lambda: mean_scan(small, 10), "large": lambda: mean_scan(large, 1)}, rounds=3
    )
    scan = Cost(**scans["large"])
    report(f"{shape}: full scan, for each event", scan.seconds * 1e9 / EVENTS, "ns", at_most=50)
    report_growth(Cost(**scans["small"]), scan)
    large.unlink()


def flood(rate: int) -> None:
    output = run(recorded([program("scale-flood"), str(FLOOD_FRAMES), str(rate)]))
    made, reached = map(int, output.split())
    trace = scratch("run.strobo")
    stored = value_of("SELECT count(*) FROM event", trace)
    summary = json.loads(run([STROBO, "report", trace, "--format", "json"]))
    shown = sum(loss["count"] for loss in summary["losses"])

    offered = f"recorder, offered {reached / 1e6:.1f} million events a second"
    report(f"{offered}: lost", (made - stored) * 100 / made, "%", at_most=0 if rate else None)
    report("    kept each second", reached * stored / made / 1e6, "M")
    report("    losses that the summary does not show", abs(made - stored - shown), "", at_most=0)


def measure_size(shape: str) -> None:
    trace, chrome, events = scratch("small.strobo"), scratch("small.json"), 2_000_000
    run([program("viewer-trace"), trace, str(events), shape])
    run([STROBO, "export", trace, "--to", "chrome", "-o", chrome])

    size, peer = trace.stat().st_size, chrome.stat().st_size
    what = f"{shape}: {size / events:.1f} B an event, beside Chrome JSON's {peer / events:.0f} B"
    report(what, size * 100 / peer, "%", at_most=5)
    chrome.unlink()


def main() -> None:
    flood(RECORDER_RATE)
    flood(0)
    for shape in SHAPES:
        measure_size(shape)
    for shape in SHAPES:
        measure_reading(shape)


if __name__ == "__main__":
    main()
