"""CUDA: the truth of kernel times and leaks, and PyTorch's step beside torch.profiler."""

import json
import os
from pathlib import Path

from harness import Word, interleave, recorded, report, run, scratch, succeeds
from truth import query, report_costs, report_leak

HERE = Path(__file__).parent
TRAIN: list[Word] = ["python3", HERE / "train.py"]
ROUNDS = int(os.environ.get("STROBO_BENCH_ROUNDS", "5"))


def measure_workload() -> None:
    run(["nvcc", "-O2", "-arch=native", HERE / "workload.cu", "-o", scratch("workload")])
    run(recorded([scratch("workload")]))
    report_costs("%spin<{}>%", tolerance_percent=5)
    report_leak(123456)


def time_steps(command: list[Word]) -> dict[str, float]:
    """The mean counts the few steps whose operators are marked, which the median passes over."""
    return dict(zip(("median", "mean"), map(float, run(command).split())))


def train_under_strobo() -> dict[str, float]:
    steps = time_steps(recorded(TRAIN))
    ((count, total),) = query(
        "SELECT count(*), sum(duration_ns) FROM event WHERE kind = 'dispatch'"
    )
    return {**steps, "kernels": count, "kernel_ns": total}


def train_under_torch_profiler() -> dict[str, float]:
    steps = time_steps([*TRAIN, scratch("torch.json")])
    events = json.loads(scratch("torch.json").read_text())["traceEvents"]
    durations = [event["dur"] * 1000 for event in events if event.get("cat") == "kernel"]
    return {**steps, "kernels": len(durations), "kernel_ns": sum(durations)}


def measure_pytorch() -> None:
    contenders = {
        "plain": lambda: time_steps(TRAIN),
        "strobo": train_under_strobo,
        "operators": lambda: time_steps(recorded(TRAIN, "--operators", "all")),
        "torch": train_under_torch_profiler,
    }
    plain, strobo, operators, torch = interleave(contenders, ROUNDS).values()

    for step in ("median", "mean"):
        report(f"PyTorch's {step} step, plain", plain[step], "ms")
        report("  under Strobo", strobo[step] / plain[step], "x", 1.2)
        report("  with --operators all", operators[step] / plain[step], "x")
        report("  under torch.profiler", torch[step] / plain[step], "x")
    count_gap = abs(strobo["kernels"] - torch["kernels"])
    report(f"kernel count, off torch.profiler's {torch['kernels']:.0f} by", count_gap, "", 0)
    time_gap = abs(strobo["kernel_ns"] / torch["kernel_ns"] - 1)
    report("total kernel time, off torch.profiler's by", time_gap * 100, "%", 3)


def main() -> None:
    if not succeeds("nvidia-smi", "--list-gpus"):
        print("  skipped: no NVIDIA GPU")
        return

    if succeeds("nvcc", "--version"):
        measure_workload()
    else:
        print("  1:2:4:8 and the leak skipped: no nvcc")

    if succeeds("python3", "-c", "import importlib.util as u; exit(not u.find_spec('torch'))"):
        measure_pytorch()
    else:
        print("  PyTorch skipped: python3 has no torch")


main()
