"""Inside CUDA kernels: occupancy beside the toolkit's, and the truth and cost of PC sampling."""

from pathlib import Path
from typing import Any

from harness import interleave, recorded, report, run, scratch, succeeds, view

HERE = Path(__file__).parent


def compile_program(name: str) -> Path:
    run(["nvcc", "-O2", "-arch=native", "-lineinfo", HERE / f"{name}.cu", "-o", scratch(name)])
    return scratch(name)


def measure_occupancy() -> None:
    launches = [line.split(";") for line in run(recorded([compile_program("shapes")])).splitlines()]
    ours = view("occupancy")["theory"]
    wrong = 0
    for kernel, threads, shared, blocks in launches:
        groups = [
            row["groups"]
            for row in ours
            if kernel in row["pipeline_name"]
            and (row["group_size"], row["shared_bytes"]) == (int(threads), int(shared))
        ]
        wrong += groups != [int(blocks)]
    report(f"occupancies unlike the toolkit's, of {len(launches)} launches", wrong, "", 0)


def code_of(kernel: str) -> Any:
    (shader,) = [each for each in view("shaders")["shaders"] if kernel in each["pipeline_name"]]
    return view("code", "--id", str(shader["pipeline"]))


def measure_sampling() -> None:
    program = [compile_program("loops")]
    contenders = {
        "plain": lambda: {"ms": float(run(program))},
        "sampled": lambda: {"ms": float(run(recorded(program, "--capture", "shaders")))},
    }
    plain, sampled = interleave(contenders, rounds=3).values()
    report("kernels under PC sampling", sampled["ms"] / plain["ms"], "x", 3)

    (costly,) = [line for line in code_of("loops")["lines"] if "// costly" in line["text"]]
    report("the costly loop's line of 1:9", 100 * costly["share"], "%")
    report("  outside 80 to 97% by", max(0, 100 * abs(costly["share"] - 0.885) - 8.5), "", 0)

    stalls = {row["reason"]: row["share"] for row in code_of("chase")["stalls"]}
    report("a pointer chase that waits for memory", 100 * stalls["long scoreboard"], "%")


def main() -> None:
    if succeeds("nvidia-smi", "--list-gpus") and succeeds("nvcc", "--version"):
        measure_occupancy()
        measure_sampling()
    else:
        print("  skipped: no NVIDIA GPU, or no nvcc")


main()
