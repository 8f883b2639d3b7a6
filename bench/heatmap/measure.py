"""What the heatmap costs a frame, and how truly it reads four bands that loop 1:2:4:8 times."""

import statistics
from dataclasses import replace
from pathlib import Path

from bands import bands, fragments_of, size_of
from captures import Capture, Workload, bound_by_gpu, is_on_hardware, report_frames
from harness import ask_trace, report

TILE = 16
MANY_LAYERS = 16


def check_fragments(workload: Workload, trace: Path, count: int) -> None:
    (counted,) = ask_trace(
        """SELECT sum(fragments) AS fragments FROM tile
           WHERE image IN (SELECT id FROM image WHERE event IS NULL)""",
        trace,
    )
    if counted["fragments"] != (drawn := fragments_of(workload) * count):
        raise RuntimeError(f"the heatmaps count {counted['fragments']} of {drawn} fragments")


def report_bands(workload: Workload, on_hardware: bool) -> None:
    """From the run last recorded."""
    tiles = ask_trace(
        f"""SELECT x, ticks FROM tile WHERE fragments = {TILE * TILE}
            AND image = (SELECT max(id) FROM image WHERE event IS NULL)"""
    )
    band_tiles = size_of(workload)[0] // TILE // 4
    ticks = [
        statistics.median(tile["ticks"] for tile in tiles if tile["x"] // band_tiles == band)
        for band in range(4)
    ]

    ratios = [each / ticks[0] for each in ticks]
    error = max(abs(ratio / 2**band - 1) for band, ratio in enumerate(ratios))
    reading = " : ".join(f"{ratio:.2f}" for ratio in ratios)
    report(f"  the bands read {reading}, off by", error * 100, "%", 3 if on_hardware else 25)


def main() -> None:
    on_hardware = is_on_hardware(bands(64, 16, 1))
    cheap = bands(1920, 1080, 100) if on_hardware else bands(320, 180, 9)
    width, height, _ = size_of(cheap)
    print(f"  {width}x{height} pixels")
    heatmap = Capture("heatmap", 1.10, check_fragments)

    costly = bound_by_gpu(cheap)
    report_frames("costly shaders", costly, heatmap, on_hardware)
    report_bands(costly, on_hardware)

    layered = bands(width, height, costly.frames, MANY_LAYERS)
    report_frames(f"cheap shaders, {MANY_LAYERS} deep", layered, heatmap, on_hardware)

    short = replace(cheap, frames=4 * cheap.frames)
    report_frames("cheap shaders", short, heatmap, on_hardware)
    report_frames("cheap shaders, polled", replace(short, polls=True), heatmap, on_hardware)


if __name__ == "__main__":
    main()
