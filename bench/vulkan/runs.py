"""Runs vulkan-frames or vulkan-recording: plainly, under another layer or under Strobo."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import astuple, dataclass

from harness import Word, program, recorded, run, scratch, value_of

DRAWS = 10_000

Figures = Mapping[str, float]
Variables = Mapping[str, str] | None


@dataclass(frozen=True)
class Workload:
    """As in workload.h."""

    frames: int
    draws: int = DRAWS
    threads: int = 1
    turns: int = 0
    stamps: int = 0


Workloads = Mapping[str, Workload]


def command_for(subject: str, workloads: Workloads) -> list[Word]:
    words = (",".join(map(str, astuple(workload))) for workload in workloads.values())
    return [program(f"vulkan-{subject}"), *words]


def values_in(output: str) -> dict[str, list[str]]:
    values = defaultdict(list)
    for line in output.splitlines():
        key, _, value = line.partition(" ")
        values[key].append(value)
    return values


def figures_in(output: str, workloads: Workloads) -> Figures:
    values = values_in(output)
    return {
        f"{name} {key}": float(value)
        for key in ("plain_ns", "added_ns", "frame_ns", "peak_bytes")
        for name, value in zip(workloads, values[key])
    }


def plainly(subject: str, workloads: Workloads, variables: Variables = None) -> Figures:
    return figures_in(run(command_for(subject, workloads), variables), workloads)


def under_layer(layer: str, subject: str, workloads: Workloads) -> Figures:
    variables = {
        "VK_INSTANCE_LAYERS": layer,
        "GFXRECON_CAPTURE_FILE": str(scratch("run.gfxr")),
        "GFXRECON_CAPTURE_FILE_TIMESTAMP": "false",
    }
    return plainly(subject, workloads, variables)


def under_strobo(
    detail: str, subject: str, workloads: Workloads, variables: Variables = None
) -> Figures:
    """A probe that missed work would look fast, so each trace is checked."""
    output = run(recorded(command_for(subject, workloads), "--detail", detail), variables)

    submitted = sum(map(int, values_in(output)["submitted_draws"]))
    if (counted := value_of("SELECT sum(draws) FROM frame")) != submitted:
        raise RuntimeError(f"the trace counts {counted} of {submitted} draws")
    if value_of("SELECT count(*) FROM device WHERE api = 'vulkan'") != 1:
        raise RuntimeError("the probe was loaded into the device that serves as the baseline")
    if lost := value_of("SELECT sum(count) FROM loss"):
        print(f"  warning: a run at --detail {detail} lost {lost:,} records")
    return figures_in(output, workloads)
