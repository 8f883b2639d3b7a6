"""What the heatmap costs a frame, and how truly it reads four bands that loop 1:2:4:8 times."""

import json
import statistics
from dataclasses import astuple, dataclass, replace
from functools import partial

from harness import STROBO, Word, interleave, program, recorded, report, run, scratch

TILE = 16
FEW_TURNS = 4
GPU_BOUND_NS = 8_000_000


@dataclass(frozen=True)
class Workload:
    """As in bands.c."""

    width: int
    height: int
    turns: int
    frames: int

    def command(self) -> list[Word]:
        return [program("heatmap-bands"), *map(str, astuple(self))]


def facts_in(output: str) -> dict[str, str]:
    return dict(line.split(" ", 1) for line in output.splitlines())


def ask_trace(sql: str) -> list[dict[str, int]]:
    rows: list[dict[str, int]] = json.loads(
        run([STROBO, "query", scratch("run.strobo"), sql, "--format", "json"])
    )
    return rows


def plainly(workload: Workload) -> dict[str, float]:
    return {"frame_ns": float(facts_in(run(workload.command()))["frame_ns"])}


def with_heatmaps(workload: Workload, count: int) -> dict[str, float]:
    """Captures the last `count` frames. A probe that missed fragments would look fast."""
    frames = f"{workload.frames - count}-{workload.frames - 1}"
    output = run(recorded(workload.command(), "--capture", "heatmap", "--frames", frames))

    (counted,) = ask_trace(
        """SELECT sum(fragments) AS fragments FROM tile
           WHERE image IN (SELECT id FROM image WHERE event IS NULL)"""
    )
    if counted["fragments"] != (drawn := workload.width * workload.height * count):
        raise RuntimeError(f"the heatmaps count {counted['fragments']} of {drawn} fragments")
    return {"frame_ns": float(facts_in(output)["frame_ns"])}


def bound_by_gpu(cheap: Workload) -> Workload:
    trial = replace(cheap, turns=64, frames=9)
    turns = round(trial.turns * GPU_BOUND_NS / plainly(trial)["frame_ns"])
    return replace(cheap, turns=max(trial.turns, turns))


def report_frames(name: str, workload: Workload, on_hardware: bool) -> None:
    contenders = {
        "plain": partial(plainly, workload),
        "inside": partial(with_heatmaps, workload, workload.frames),
        "outside": partial(with_heatmaps, workload, 1),
    }
    times = {key: each["frame_ns"] for key, each in interleave(contenders, rounds=3).items()}

    report(f"{name}, {workload.turns} turns: whole frame, plain", times["plain"] / 1e6, "ms")
    for what, key, at_most in (
        ("  with a heatmap", "inside", 1.10),
        ("  outside the captured range", "outside", 1.02),
    ):
        report(what, times[key] / times["plain"], "x", at_most if on_hardware else None)


def report_bands(workload: Workload, on_hardware: bool) -> None:
    """From the run last recorded."""
    tiles = ask_trace(
        f"""SELECT x, ticks FROM tile WHERE fragments = {TILE * TILE}
            AND image = (SELECT max(id) FROM image WHERE event IS NULL)"""
    )
    band_tiles = workload.width // TILE // 4
    ticks = [
        statistics.median(tile["ticks"] for tile in tiles if tile["x"] // band_tiles == band)
        for band in range(4)
    ]

    ratios = [each / ticks[0] for each in ticks]
    error = max(abs(ratio / 2**band - 1) for band, ratio in enumerate(ratios))
    reading = " : ".join(f"{ratio:.2f}" for ratio in ratios)
    report(f"  the bands read {reading}, off by", error * 100, "%", 3 if on_hardware else 25)


def main() -> None:
    machine = facts_in(run(Workload(64, 16, 1, 1).command()))
    on_hardware = machine["hardware"] == "1"
    cheap = Workload(1920, 1080, FEW_TURNS, 41) if on_hardware else Workload(320, 180, FEW_TURNS, 9)
    print(f"  {cheap.width}x{cheap.height} pixels on {machine['device']}")
    if not on_hardware:
        print("  This is a software driver, so the targets for whole frames get no verdict.")

    costly = bound_by_gpu(cheap)
    report_frames("costly shaders", costly, on_hardware)
    report_bands(costly, on_hardware)
    report_frames("cheap shaders", cheap, on_hardware)


if __name__ == "__main__":
    main()
