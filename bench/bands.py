"""The scene of heatmap/bands.c, which the benchmarks of both captures play."""

import math

from captures import Workload
from harness import program

FEW_TURNS = 4


def bands(width: int, height: int, frames: int, layers: int = 1) -> Workload:
    numbers = map(str, (width, height, layers))
    return Workload((program("heatmap-bands"), *numbers), FEW_TURNS, frames)


def size_of(workload: Workload) -> tuple[int, int, int]:
    width, height, layers = (int(str(word)) for word in workload.start[1:])
    return width, height, layers


def fragments_of(workload: Workload) -> int:
    """In one frame."""
    return math.prod(size_of(workload))
