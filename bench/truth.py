"""Checks of a recorded workload whose kernels cost 1:2:4:8 and which leaks one buffer."""

from typing import Any

from harness import ask_trace, report

COSTS = (1, 2, 4, 8)


def query(sql: str) -> list[list[Any]]:
    """Rows of the last recording."""
    return [list(row.values()) for row in ask_trace(sql)]


def report_costs(pattern: str, tolerance_percent: float) -> None:
    """`pattern` is that of a kernel's name in SQL, with {} for its cost.

    Each kernel's fastest run is taken, since a CPU device shares its cores with other programs.
    """
    sql = "SELECT min(duration_ns) FROM event WHERE kind = 'dispatch' AND name LIKE '{}'"
    times = [query(sql.format(pattern.format(cost)))[0][0] for cost in COSTS]

    ratios = [time / times[0] for time in times]
    error = max(abs(ratio / cost - 1) for ratio, cost in zip(ratios, COSTS))
    shown = " : ".join(f"{ratio:.2f}" for ratio in ratios)
    report(f"1:2:4:8 read as {shown}, worst error", error * 100, "%", tolerance_percent)


def report_leak(planted_size: int) -> None:
    sizes = [size for (size,) in query("SELECT size FROM resource WHERE end_ns IS NULL")]
    mistakes = len(sizes) - 1 if planted_size in sizes else len(sizes) + 1
    report("leaks missed or made up, with one planted", mistakes, "", 0)
