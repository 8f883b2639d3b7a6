"""What tracking memory costs the program, and how the analyses scale to a million resources."""

import functools

from harness import (
    STROBO,
    Word,
    cost_of,
    figures_of,
    interleave,
    program,
    recorded,
    report,
    run,
    scratch,
)

MILLION = 1_000_000


def measure_capture() -> None:
    command = [program("memory-churn")]
    cost = interleave(
        {
            "alone": lambda: figures_of(command),
            "recorded": lambda: figures_of(recorded(command)),
            "stacks": lambda: figures_of(recorded(command, "--stacks")),
        }
    )
    for call, alone in cost["alone"].items():
        report(f"{call} a buffer, alone", alone, "ns")
        report("  recorded, against alone", cost["recorded"][call] / alone, "x")
        report("  added by recording", cost["recorded"][call] - alone, "ns", at_most=200)

    added = cost["stacks"]["create"] - cost["alone"]["create"]
    report("added to a create by --stacks, about 20 frames deep", added, "ns", at_most=5000)


def analyse(*arguments: Word) -> dict[str, float]:
    cost = cost_of([STROBO, *arguments])
    return {"seconds": cost.seconds, "mebibytes": cost.mib}


def measure_analysis(sharing: int) -> None:
    paths = {"small": scratch("small.strobo"), "large": scratch("large.strobo")}
    for path, resources in zip(paths.values(), (MILLION // 10, MILLION)):
        run([program("memory-hoard"), path, str(resources), str(sharing)])

    for command in ("memory", "leaks"):
        cost = interleave(
            {size: functools.partial(analyse, command, path) for size, path in paths.items()}
        )
        small, large = cost["small"], cost["large"]
        title = f"strobo {command}, 1M resources, {sharing} to an allocation"
        report(title, large["seconds"], "s", at_most=1)
        report("  peak memory", large["mebibytes"], "MiB", at_most=500)
        report("  time against 100,000", large["seconds"] / small["seconds"], "x", at_most=12)
        report("  memory against 100,000", large["mebibytes"] / small["mebibytes"], "x", at_most=12)


if __name__ == "__main__":
    measure_capture()
    measure_analysis(sharing=1000)
    measure_analysis(sharing=1)
