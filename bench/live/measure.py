"""How far the live page lags, and whether memory stays flat over a million frames."""

import json
import os
import re
import statistics
import subprocess
from pathlib import Path

from harness import STROBO, Word, program, recorded, report, run, scratch

FRAMES = 1_000_000
KEEP = ("--keep", "1s")
WAYS = {"recording": ((), 1), "--keep 1s": (KEEP, 1), "--keep 1s, new names": (KEEP, FRAMES)}
ALLOWED_GROWTH = 1.1


def watch_page() -> list[tuple[int, float]]:
    sixty_a_second: list[Word] = [program("live-frames"), "100000", "16000", "1"]
    command = recorded(sixty_a_second, "--live", "--no-browser")
    environment = {"LP_NUM_THREADS": "1", **os.environ}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as recorder:
        assert recorder.stderr
        address = re.findall(r"http\S+", recorder.stderr.readline())[0]
        try:
            shown: list[tuple[int, float]] = json.loads(
                run(["node", Path(__file__).with_name("watch.mjs"), address, "15"])
            )
        finally:
            recorder.terminate()
            recorder.communicate()
    return shown


def frame_ends() -> dict[int, int]:
    sql = (
        "SELECT number, start_ns + duration_ns + value AS end FROM frame, meta"
        " WHERE key = 'clock_origin_ns'"
    )
    rows = json.loads(run([STROBO, "query", scratch("run.strobo"), sql, "--format", "json"]))
    return {row["number"]: row["end"] for row in rows}


def measure_lag() -> None:
    """A frame waits longest if it just missed one update of the page."""
    shown = watch_page()
    ends = frame_ends()
    lags = [(moment - ends[last + 1]) / 1e6 for (last, _), (_, moment) in zip(shown, shown[1:])]
    report("from a frame's end to the page, median update", statistics.median(lags), "ms", 250)
    report("from a frame's end to the page, worst update", max(lags), "ms", 250)


def measure_memory() -> None:
    for name, (options, name_count) in WAYS.items():
        command: list[Word] = [program("live-frames"), str(FRAMES), "0", str(name_count)]
        sizes = json.loads(run(recorded(command, *options)))
        for process in ("program", "recorder"):
            early, late = sizes[f"{process}_early"], sizes[f"{process}_late"]
            what = f"{name}: the {process}'s {late:.0f} MiB, to that at frame {FRAMES // 5:,}"
            report(what, late / early, "x", ALLOWED_GROWTH)


def main() -> None:
    measure_lag()
    measure_memory()


if __name__ == "__main__":
    main()
