"""The timing views on ten million events, against one grouping of the same events in SQL."""

from harness import STROBO, cost_of, program, report, run, scratch

EVENT_MIB = 10_000_000 * 19 * 8 / 2**20
BASELINE = "select pipeline, count(*), sum(duration_ns) from event group by pipeline"
VIEWS = [
    "summary",
    "findings",
    "workload",
    "hitches",
    "spread",
    "pipelines",
    "expensive",
    "barriers",
    "state",
    "targets",
    "tree",
    "events",
    "events --sort duration --offset 5000000",
    "event --id 5000000",
]


def measure(shape: str) -> None:
    trace = scratch(f"{shape}.strobo")
    run([program("many-events"), shape, trace])
    baseline = cost_of([STROBO, "query", trace, BASELINE]).processor_seconds
    report(f"{shape}: grouping in SQL", baseline, "s")

    peak = 0.0
    for view in VIEWS:
        cost = cost_of([STROBO, "report", trace, *view.split()])
        what = f"{shape}: {view}, {cost.processor_seconds:.2f} s, {cost.mib:.0f} MiB"
        report(what, cost.processor_seconds / baseline, "x SQL", at_most=1)
        peak = max(peak, cost.mib)
    report(f"{shape}: most memory, of the events' own size", peak / EVENT_MIB, "x", at_most=0.2)


if __name__ == "__main__":
    measure("draws")
    measure("kernels")
