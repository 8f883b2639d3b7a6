"""OpenCL, on the first device: the cost of an enqueue, and the truth of times and leaks."""

from harness import Word, interleave, program, recorded, report, run
from truth import query, report_costs, report_leak

WORKLOAD = program("opencl-workload")
ENQUEUE: list[Word] = [WORKLOAD, "enqueue"]
ONE_THREAD = {"POCL_MAX_PTHREAD_COUNT": "1"}


def measure_enqueues() -> None:
    plain, profiled, strobo = interleave(
        {
            "plain": lambda: {"us": float(run(ENQUEUE, ONE_THREAD))},
            "profiled": lambda: {"us": float(run([WORKLOAD, "profiled"], ONE_THREAD))},
            "strobo": lambda: {"us": float(run(recorded(ENQUEUE), ONE_THREAD))},
        }
    ).values()
    report("one enqueue, plain", plain["us"], "µs")
    report("one enqueue, added by the driver's profiling alone", profiled["us"] - plain["us"], "µs")
    report("one enqueue, added by Strobo", strobo["us"] - plain["us"], "µs", 2)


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
