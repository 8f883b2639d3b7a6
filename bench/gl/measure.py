"""OpenGL: the cost of a draw, of a GPU-bound frame and of the preload, and whether times are true.

Set CANVAS_ON_DEVICE=1 to use EGL's first device, which NVIDIA's driver needs without a display.
"""

import shutil
import statistics
from functools import partial

from harness import Word, ask_trace, figures_of, interleave, program, recorded, report, run, scratch


def measure_draws() -> None:
    draws: list[Word] = [program("gl-load"), "draws"]
    others: dict[str, list[Word]] = {
        "MangoHud": ["mangohud", *draws],
        "apitrace": ["apitrace", "trace", "--api", "egl", "-o", scratch("run.trace"), *draws],
    }
    installed = {name: words for name, words in others.items() if shutil.which(words[0])}
    commands = {"plain": draws, "Strobo": recorded(draws), **installed}
    results = interleave({name: partial(figures_of, command) for name, command in commands.items()})

    plain = results.pop("plain")["draw_ns"]
    report("CPU time of a plain draw", plain, "ns")
    for name, result in results.items():
        target = 10 if name == "Strobo" else None
        report(f"added by {name}", result["draw_ns"] - plain, "ns", target)


def worst_ratio_error(kind: str, software: bool) -> float:
    """How far the last recording's bands are from 1:2:4:8, in percent.

    A software driver shares its processor, and other processes only ever add time.
    """
    sql = f"select label, duration_ns from event where kind = '{kind}' and duration_ns"
    rows = ask_trace(sql)
    times: dict[int, float] = {}
    for cost in (1, 2, 4, 8):
        durations = [row["duration_ns"] for row in rows if row["label"] == str(cost)]
        times[cost] = min(durations) if software else statistics.median(durations)
    return max(abs(time / times[1] / cost - 1) for cost, time in times.items()) * 100


def measure_bands() -> None:
    """The load is raised until a frame takes some 8 ms, as at 120 frames a second."""
    bands: list[Word] = [program("gl-load"), "bands"]
    loops = 64 * max(1, round(8e6 / partial(figures_of, bands)()["frame_ns"]))
    bands = ["env", f"LOOPS={loops}", *bands]
    results = interleave(
        {"plain": partial(figures_of, bands), "Strobo": partial(figures_of, recorded(bands))}
    )
    plain, strobo = results["plain"], results["Strobo"]
    if (plain["pixels"], plain["error"]) != (strobo["pixels"], strobo["error"]):
        raise RuntimeError("the recorded frames differ from the plain ones")

    software = bool(plain["software"])
    report("a plain GPU-bound frame", plain["frame_ns"] / 1e6, "ms")
    report("recorded", strobo["frame_ns"] / plain["frame_ns"], "x", None if software else 1.03)

    for detail, kind in (("passes", "pass"), ("draws", "draw")):
        run(recorded(bands, "--detail", detail))
        error = worst_ratio_error(kind, software)
        report(f"{detail} of cost 1:2:4:8, worst error", error, "%", 25 if software else 5)


def measure_start() -> None:
    starts: list[Word] = [program("gl-starts"), "sh", "-c", ":"]
    results = interleave(
        {"plain": partial(figures_of, starts), "Strobo": partial(figures_of, recorded(starts))}
    )
    delay = results["Strobo"]["run_ns"] - results["plain"]["run_ns"]
    report("a shell, which uses no GPU, runs longer by", delay / 1e6, "ms", 1)


if __name__ == "__main__":
    measure_draws()
    measure_bands()
    measure_start()
