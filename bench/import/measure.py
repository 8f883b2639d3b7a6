"""How fast a PyTorch trace is imported, and how memory grows with the length of an export."""

import json
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from harness import STROBO, Word, interleave, program, report, run, scratch

LAUNCHES = 200_000
KERNEL = "void at::native::vectorized_elementwise_kernel<4, at::native::Functor{}<float>>(int)"


def write_trace(path: Path, launches: int) -> Path:
    """An operator, a call, a kernel and their flow for each launch, laid out as PyTorch does."""
    with path.open("w") as file:
        file.write('{"traceEvents": [')
        for n in range(launches):
            time = f"{4203669604595 + n * 20}.{n * 7 % 1000:03}"
            ids = f'"External id": {n}, "correlation": {n}'
            file.write(
                f"""
  {{
    "ph": "X", "cat": "cpu_op", "name": "aten::op{n % 90}", "pid": 5979, "tid": 5980,
    "ts": {time}, "dur": 15.024,
    "args": {{"External id": {n}, "Record function id": 0, "Sequence number": {n}, "Ev Idx": {n}}}
  }},
  {{
    "ph": "X", "cat": "cuda_runtime", "name": "cudaLaunchKernel", "pid": 5979, "tid": 5980,
    "ts": {time}, "dur": 6.204, "args": {{{ids}, "cbid": 211}}
  }},
  {{"ph": "s", "id": {n}, "pid": 5979, "tid": 5980, "ts": {time}, "cat": "ac2g", "name": "ac2g"}},
  {{
    "ph": "X", "cat": "kernel", "name": "{KERNEL.format(n % 90)}", "pid": 0, "tid": 7,
    "ts": {time}, "dur": {n % 13 + 1}.5,
    "args": {{{ids}, "device": 0, "stream": 7, "grid": [64, 1, 1], "block": [128, 1, 1]}}
  }},"""
            )
        file.write("{}]}")
    return path


def cost(command: Sequence[Word]) -> dict[str, float]:
    """CPU time and peak memory, from `time` because a child starts with its parent's peak."""
    timer = ["/usr/bin/time", "-f", "%U %S %M"]
    result = subprocess.run([*timer, *command], capture_output=True, text=True, check=True)
    user, system, kibibytes = map(float, result.stderr.split()[-3:])
    return {"seconds": user + system, "MiB": kibibytes / 1024}


def measure_import(path: Path) -> None:
    query: list[Word] = [STROBO, "query", path, "SELECT count(*) AS n FROM event", "--format=json"]
    if json.loads(run(query)) != [{"n": LAUNCHES}]:
        sys.exit("the import lost events")

    costs = interleave(
        {
            "strobo": partial(cost, query),
            "parser": partial(cost, [program("bare-json-parse"), path]),
        }
    )
    megabytes = path.stat().st_size / 1e6
    seconds = costs["strobo"]["seconds"]
    report(f"importing {megabytes:.0f} MB of JSON", megabytes / seconds, "MB/s")
    report("  as a multiple of the time that 100 MB/s allows", seconds / megabytes * 100, "x", 1)
    report("  as a multiple of parsing it and no more", seconds / costs["parser"]["seconds"], "x")
    report("  peak memory", costs["strobo"]["MiB"], "MiB")


def write_zones(path: Path, count: int) -> Path:
    """Zones alone, whose import holds nothing in memory and so hides no growth of an export's."""
    with path.open("w") as file:
        file.write("[")
        for n in range(count):
            file.write(f'{{"ph": "X", "name": "zone {n % 90}", "ts": {n}, "dur": 2}},\n')
    return path


def measure_exports() -> None:
    paths = [write_zones(scratch(f"zones-{count}"), count) for count in (200_000, 2_000_000)]
    for target in ("perfetto", "chrome", "sqlite", "csv"):
        short, long = (
            cost([STROBO, "export", path, "--to", target, "-o", scratch(target)]) for path in paths
        )
        growth = long["MiB"] / short["MiB"]
        report(f"memory to export ten times the rows to {target}", growth, "x", at_most=1.5)


measure_import(write_trace(scratch("pytorch.json"), LAUNCHES))
measure_exports()
