"""What sampling at 1 kHz costs a thread that computes."""

import json
from collections.abc import Sequence

from harness import Word, interleave, program, recorded, report, run


def figures_of(command: Sequence[Word]) -> dict[str, float]:
    figures: dict[str, float] = json.loads(run(command))
    return figures


def main() -> None:
    work = [program("cpu-work")]
    times = interleave(
        {"plain": lambda: figures_of(work), "sampled": lambda: figures_of(recorded(work, "--cpu"))}
    )
    ratio = times["sampled"]["work_ns"] / times["plain"]["work_ns"]
    report("a frame's arithmetic under --cpu, to a plain run's", ratio, "x", 1.03)


if __name__ == "__main__":
    main()
