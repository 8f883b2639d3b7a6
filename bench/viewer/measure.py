"""The viewer on 10 million events of three shapes, beside the same page on 100,000."""

import functools
import json
from pathlib import Path

from harness import STROBO, interleave, program, report, run, scratch

SHAPES = ("draws", "passes", "kernels")

# Each figure's key, name, unit and target.
FIGURES = (
    ("overview_ms", "first picture", "ms", 1000),
    ("rested_ms", "first picture, in a browser at rest", "ms", 1000),
    ("timeline_ms", "first picture, opened on the timeline", "ms", 1000),
    ("median_move_ms", "median zoom or pan", "ms", 50),
    ("worst_move_ms", "slowest zoom or pan", "ms", 50),
    ("median_shown_ms", "median, to the end of its frame", "ms", None),
    ("worst_shown_ms", "slowest, to the end of its frame", "ms", None),
    ("page_mib", "the page's peak memory", "MiB", 300),
    ("server_mib", "the server's peak memory", "MiB", None),
)


def make_trace(shape: str, events: int) -> Path:
    path = scratch(f"{shape}-{events}.strobo")
    run([program("viewer-trace"), path, str(events), shape])
    return path


def drive(trace: Path, *words: str) -> dict[str, float]:
    figures: dict[str, float] = json.loads(
        run(["node", Path(__file__).with_name("drive.mjs"), STROBO, trace, *words])
    )
    return figures


def measure(trace: Path) -> dict[str, float]:
    return drive(trace) | {"rested_ms": drive(trace, "overview", "rested")["ms"]}


def main() -> None:
    traces = {shape: make_trace(shape, 10_000_000) for shape in SHAPES}
    traces["baseline"] = make_trace("passes", 100_000)
    results = interleave(
        {name: functools.partial(measure, path) for name, path in traces.items()}, 3
    )

    for shape in SHAPES:
        for key, name, unit, target in FIGURES:
            value = results[shape][key]
            ratio = value / results["baseline"][key]
            report(f"{shape}: {name} ({ratio:.1f}x baseline)", value, unit, target)


if __name__ == "__main__":
    main()
