"""Counters: what sampling costs the recorder, and on NVIDIA, their truth on known traffic."""

import json
import os
import shutil
import statistics
import subprocess
import time
from functools import partial
from pathlib import Path
from typing import Any

from harness import STROBO, Word, interleave, program, recorded, report, run, scratch
from truth import query

HERE = Path(__file__).parent
WORKLOAD = program("counters-workload")
ROUNDS = int(os.environ.get("STROBO_BENCH_ROUNDS", "5"))
GIB = 1 << 30
FRAMES_OF_KIND = 40
SETTLING_S = 1.0
WINDOW_S = 2.0
THREADS = ("first", "others")


def cpu_seconds(pid: int) -> tuple[float, float]:
    """Of its first thread, which empties the rings, and of those that sample and write."""
    times = {
        int(task.name): int((task / "schedstat").read_text().split()[0]) / 1e9
        for task in Path(f"/proc/{pid}/task").iterdir()
    }
    return times.pop(pid), sum(times.values())


def await_program(recorder: "subprocess.Popen[bytes]") -> None:
    children = Path(f"/proc/{recorder.pid}/task/{recorder.pid}/children")
    while recorder.poll() is None and children.exists() and not children.read_text():
        time.sleep(0.05)


def recorder_load(sources: str, rate: int) -> dict[str, float]:
    """The recorder's share of a core, once a program of 60 frames a second is under way."""
    options = ["--counters", sources, "--counter-rate", str(rate)]
    command = recorded([WORKLOAD, "1000000", "256"], *options)
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as recorder:
        await_program(recorder)
        time.sleep(SETTLING_S)
        start, before = time.monotonic(), cpu_seconds(recorder.pid)
        time.sleep(WINDOW_S)
        after, elapsed = cpu_seconds(recorder.pid), time.monotonic() - start
        recorder.terminate()

    ((rate_seen,),) = query(
        "SELECT 1e9 / avg(duration_ns) FROM counter WHERE name IN ('process_cpu', 'sm_active')"
    )
    first, others = (100 * (end - begin) / elapsed for begin, end in zip(before, after))
    return {"first": first, "others": others, "rate": rate_seen or 0}


def measure_cost(with_cupti: bool) -> None:
    settings = [("none", 10), ("default", 10), ("default", 100)]
    settings += [("default,cupti", 100)] if with_cupti else []
    loads = interleave(
        {f"{s} at {r} Hz": partial(recorder_load, s, r) for s, r in settings}, ROUNDS
    )

    without = loads.pop("none at 10 Hz")
    report("the recorder without counters, of a core", sum(without[key] for key in THREADS), "%")
    for name, load in loads.items():
        what = f"added by --counters {name} ({load['rate']:.0f} Hz seen)"
        report(what, sum(max(load[key] - without[key], 0) for key in THREADS), "%", 1)


def counters(*options: Word) -> dict[str, Any]:
    command: list[Word] = [STROBO, "report", scratch("run.strobo"), "counters", *options]
    return dict(json.loads(run([*command, "--format", "json"])))


def report_traffic(what: str, frames: str, read: float, written: float) -> None:
    found = {row["name"]: row for row in counters("--frames", frames)["counters"]}
    for name, expected in (("dram_read", read), ("dram_write", written)):
        error = found[name]["total"] / expected - 1
        report(f"{what}: {name} at {found[name]['mean_text']}, off by", abs(error) * 100, "%", 5)
    for name in ("gpu_busy", "gpu_load", "gpu_mem_load", "sm_active"):
        report(f"{what}: {name}", found[name]["mean"], "%")


def record_cuda(name: str) -> None:
    run(["nvcc", "-O2", "-arch=native", HERE / f"{name}.cu", "-o", scratch(name)])
    run(recorded([scratch(name)], "--counters", "default,cupti", "--counter-rate", "1000"))


def measure_caches() -> None:
    """Of a word's reads, only the first misses. The kinds are those of caches.cu."""
    record_cuda("caches")
    kinds = (("l1", 1), ("l1", 2), ("l1", 10), ("l2", 10))
    for index, (cache, reads) in enumerate(kinds):
        first = index * FRAMES_OF_KIND
        rows = counters("--frames", f"{first + 5}-{first + FRAMES_OF_KIND - 5}")["counters"]
        (rate,) = (row["mean"] for row in rows if row["name"] == f"{cache}_hit_rate")
        expected = 100 - 100 / reads
        what = f"CUDA: {cache}_hit_rate {rate:.1f}% for {expected:.0f}%, off by"
        report(what, abs(rate - expected), "points", 5)


def measure_cuda() -> None:
    """The CPU is hundreds of frames ahead here, so only matching by the GPU's time can be right."""
    record_cuda("stream")
    report_traffic("CUDA", "200-499", read=150 * 10 * GIB, written=150 * 5 * GIB)

    rows = counters("--frames", "200-499", "--per-frame", "--counter", "dram_read")["frames"]
    shares = [(row["total"] or 0) / GIB / (2 if row["frame_number"] % 2 else 8) for row in rows]
    errors = [abs(share - 1) for share in shares]
    report("CUDA: a frame's dram_read, median error", statistics.median(errors) * 100, "%", 5)
    report("CUDA: a frame's dram_read, worst error", max(errors) * 100, "%")


def measure_vulkan() -> None:
    options = ["--counters", "default,cupti", "--counter-rate", "1000"]
    run(recorded([WORKLOAD, "120", str(2 * GIB)], *options))
    report_traffic("Vulkan", "40-109", read=70 * 2 * GIB, written=70 * 2 * GIB)


def has_pm_sampling() -> bool:
    checks = json.loads(run([STROBO, "doctor", "--format", "json"]))["checks"]
    return any(row["ability"] == "CUPTI PM sampling" and row["present"] == "yes" for row in checks)


def main() -> None:
    on_nvidia = has_pm_sampling()
    measure_cost(with_cupti=on_nvidia)
    if on_nvidia:
        measure_vulkan()
    if on_nvidia and shutil.which("nvcc"):
        measure_cuda()
        measure_caches()
    else:
        print("  the truth of CUDA's counters needs an NVIDIA GPU, PM sampling and nvcc")


if __name__ == "__main__":
    main()
