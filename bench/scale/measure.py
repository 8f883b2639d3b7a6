"""Traces of 200 million events beside ones of 20 million, and the recorder at its limit."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from harness import STROBO, Cost, Word, cost_of, program, recorded, report, run, scratch, value_of

EVENTS = int(os.environ.get("STROBO_BENCH_EVENTS", 200_000_000))
PICTURE_BYTES_PER_EVENT = 20  # events alone would not take the file past 4 GB
SHAPES = ("draws", "passes", "kernels")
VIEWER = Path(__file__).parents[1] / "viewer" / "drive.mjs"

# No total in the index answers this, so it reads every event.
FULL_SCAN = ("events", "--search", "no such name")

RECORDER_RATE = 5_000_000
FLOOD_FRAMES = 5000


def median_cost(command: Sequence[Word]) -> Cost:
    return sorted((cost_of(command) for _ in range(3)), key=lambda cost: cost.seconds)[1]


def first_picture(trace: Path, *words: str) -> Cost:
    figures = json.loads(run(["node", VIEWER, STROBO, trace, *words]))
    return Cost(figures["ms"] / 1000, figures["server_mib"])


def costs_at(shape: str, events: int) -> dict[str, Cost]:
    trace = scratch("large.strobo")
    pictures = str(PICTURE_BYTES_PER_EVENT)
    writing = cost_of([program("viewer-trace"), trace, str(events), shape, pictures])
    report(f"{shape}: the file of {events:,} events", trace.stat().st_size / 1e9, "GB")

    with trace.open("rb") as file:
        os.fsync(file)
    costs = {
        "writing": writing,
        "summary": median_cost([STROBO, "report", trace]),
        "first picture": first_picture(trace, "overview"),
        "first picture, on the timeline": first_picture(trace, "timeline"),
        "first picture, in a browser at rest": first_picture(trace, "overview", "rested"),
        "the same, on the timeline": first_picture(trace, "timeline", "rested"),
        "full scan": cost_of([STROBO, "report", trace, *FULL_SCAN]),
    }
    trace.unlink()
    return costs


def measure_reading(shape: str) -> None:
    small = costs_at(shape, EVENTS // 10)
    large = costs_at(shape, EVENTS)
    writing = large.pop("writing")
    what = f"{shape}: the writer's memory, {writing.mib:.0f} MiB, against a tenth"
    report(what, writing.mib / small["writing"].mib, "x", at_most=1.1)

    for name, cost in large.items():
        if name == "full scan":
            report(f"{shape}: {name}, for each event", cost.seconds * 1e9 / EVENTS, "ns", 50)
        else:
            report(f"{shape}: {name}", cost.seconds, "s", at_most=1)
        if cost.processor_seconds:
            report("    processor time", cost.processor_seconds, "s")
        report("    against a tenth of the events", cost.seconds / small[name].seconds, "x", 12)
        report("    peak memory", cost.mib, "MiB", at_most=1024)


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
