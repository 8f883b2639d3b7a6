"""What sampling at 1 kHz costs a thread that computes."""

from harness import figures_of, interleave, program, recorded, report


def main() -> None:
    work = [program("cpu-work")]
    times = interleave(
        {"plain": lambda: figures_of(work), "sampled": lambda: figures_of(recorded(work, "--cpu"))}
    )
    ratio = times["sampled"]["work_ns"] / times["plain"]["work_ns"]
    report("a frame's arithmetic under --cpu, to a plain run's", ratio, "x", 1.03)


if __name__ == "__main__":
    main()
