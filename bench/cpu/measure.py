"""What sampling at 1 kHz costs a thread that computes."""

import json

from harness import interleave, program, recorded, report, run


def main() -> None:
    work = [program("cpu-work")]
    times = interleave(
        {
            "plain": lambda: json.loads(run(work)),
            "sampled": lambda: json.loads(run(recorded(work, "--cpu"))),
        }
    )
    ratio = times["sampled"]["work_ns"] / times["plain"]["work_ns"]
    report("a frame's arithmetic under --cpu, to a plain run's", ratio, "x", 1.03)


if __name__ == "__main__":
    main()
