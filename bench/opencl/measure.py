"""OpenCL, on the first device: the cost of an enqueue, and the truth of times and leaks."""

from harness import Word, interleave, program, recorded, report, run
from truth import query, report_costs, report_leak

WORKLOAD = program("opencl-workload")
ENQUEUE: list[Word] = [WORKLOAD, "enqueue"]
ONE_THREAD = {"POCL_MAX_PTHREAD_COUNT": "1"}


def times_of(command: list[Word]) -> dict[str, float]:
    enqueue, whole = map(float, run(command, ONE_THREAD).split())
    return {"enqueue": enqueue, "whole": whole}


def measure_enqueues() -> None:
    plain, profiled, strobo = interleave(
        {
            "plain": lambda: times_of(ENQUEUE),
            "profiled": lambda: times_of([WORKLOAD, "profiled"]),
            "strobo": lambda: times_of(recorded(ENQUEUE)),
        }
    ).values()

    for key, what, target in (("enqueue", "one enqueue", 2), ("whole", "with its wait", None)):
        report(f"{what}, plain", plain[key], "µs")
        report(f"{what}, added by the driver's profiling alone", profiled[key] - plain[key], "µs")
        report(f"{what}, added by Strobo", strobo[key] - plain[key], "µs", target)


def measure_truth() -> None:
    run(recorded([WORKLOAD, "truth"]), ONE_THREAD)
    ((name, kind),) = query(
        "SELECT name, value FROM device JOIN property ON object = id AND key = 'type'"
    )
    print(f"  on {name}")
    report_costs("cost{}", tolerance_percent=5 if kind == "GPU" else 25)
    report_leak(123456)


measure_truth()
measure_enqueues()
