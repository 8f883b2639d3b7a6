"""What the Vulkan layer costs a frame of 10,000 tiny draws, in time, memory and trace size."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate

from harness import interleave, report, run, scratch, value_of
from vulkan.runs import DRAWS, Figures, Workload, command_for, values_in
from vulkan.runs import plainly, under_layer, under_strobo

MIB = 2**20
THREADS = {"1 thread": 1, "4 threads": 4}
RIVALS = {
    "Mesa's overlay": "VK_LAYER_MESA_overlay",
    "GFXReconstruct": "VK_LAYER_LUNARG_gfxreconstruct",
}


@dataclass(frozen=True)
class Plan:
    """How many frames each kind of run gets."""

    on_hardware: bool
    rounds: int
    tiny: int
    gpu_bound: int
    stamped: int
    long: int
    long_stamped: int

    def hardware_target(self, at_most: float) -> float | None:
        return at_most if self.on_hardware else None


HARDWARE = Plan(True, rounds=13, tiny=600, gpu_bound=20, stamped=24, long=20_000, long_stamped=200)
SOFTWARE = Plan(False, rounds=3, tiny=8, gpu_bound=8, stamped=2, long=10_000, long_stamped=20)


def from_threads(frames: int, stamps: int = 0) -> dict[str, Workload]:
    return {name: Workload(frames, threads=count, stamps=stamps) for name, count in THREADS.items()}


def report_recording(rivals: Mapping[str, str]) -> None:
    """Without a layer the difference should be 0, so that line shows the method's error."""
    results = {
        "no layer": plainly("recording", from_threads(400)),
        "Strobo": under_strobo("passes", "recording", from_threads(400)),
    }
    for rival, layer in rivals.items():
        results[rival] = under_layer(layer, "recording", from_threads(60))

    for threads in THREADS:
        plain = results["no layer"][f"{threads} plain_ns"]
        report(f"{threads}: CPU to record a draw, plain", plain, "ns")
        for name, figures in results.items():
            at_most = 5 if name == "Strobo" else None
            report(f"  added by {name}", figures[f"{threads} added_ns"], "ns", at_most)


def turns_to_bind_gpu() -> int:
    """The shader loop that adds about 8 ms of GPU work to the frame."""
    trial_turns = 1024
    trial = plainly("frames", {"idle": Workload(8), "busy": Workload(8, turns=trial_turns)})
    added_ns = max(trial["busy frame_ns"] - trial["idle frame_ns"], 100_000)
    return max(1, round(trial_turns * 8_000_000 / added_ns))


def report_frames(plan: Plan, rivals: Mapping[str, str]) -> None:
    workloads = from_threads(plan.tiny)
    workloads["GPU-bound"] = Workload(plan.gpu_bound, turns=turns_to_bind_gpu())
    contenders: dict[str, Callable[[], Figures]] = {
        "plain": partial(plainly, "frames", workloads),
        "Strobo": partial(under_strobo, "passes", "frames", workloads),
    }
    for rival, layer in rivals.items():
        contenders[rival] = partial(under_layer, layer, "frames", workloads)
    results = interleave(contenders, plan.rounds)

    for name in workloads:
        times = {contender: figures[f"{name} frame_ns"] for contender, figures in results.items()}
        at_most = plan.hardware_target(1.02 if name == "GPU-bound" else 1.07)
        report(f"{name}: whole frame, plain", times["plain"] / 1e6, "ms")
        report("  under Strobo", times["Strobo"] / times["plain"], "x", at_most)
        for rival in rivals:
            report(f"  under {rival}", times[rival] / times["plain"], "x")


def report_stamped_frames(plan: Plan) -> None:
    contenders = {
        "itself": partial(plainly, "frames", from_threads(plan.stamped, stamps=1)),
        "Strobo": partial(under_strobo, "draws", "frames", from_threads(plan.stamped)),
    }
    results = interleave(contenders, rounds=3)

    for threads in THREADS:
        own = results["itself"][f"{threads} frame_ns"]
        ratio = results["Strobo"][f"{threads} frame_ns"] / own
        report(f"{threads}: whole frame, the program stamping each draw", own / 1e6, "ms")
        report("  under --detail draws instead", ratio, "x", plan.hardware_target(1.15))


def report_memory(detail: str, stages: list[Workload], baseline_stamps: bool = False) -> None:
    """The stages run in one process. Only a frame's draws count towards the allowance."""
    totals = accumulate(stage.frames for stage in stages)
    workloads = {f"{total:,} frames": stage for total, stage in zip(totals, stages)}
    baseline = {
        name: replace(each, stamps=int(baseline_stamps)) for name, each in workloads.items()
    }

    # With threads of its own, lavapipe's peak varies by tens of MiB as they fall behind.
    steady = {"LP_NUM_THREADS": "0"}
    plain = plainly("frames", baseline, steady)
    probed = under_strobo(detail, "frames", workloads, steady)

    for name, workload in workloads.items():
        added = (probed[f"{name} peak_bytes"] - plain[f"{name} peak_bytes"]) / MIB
        what = f"--detail {detail}, {workload.draws:,} draws: memory added by {name}"
        report(what, added, "MiB", at_most=round(32 + 64 * workload.draws / MIB, 2))


def report_trace_size() -> None:
    per_event = scratch("run.strobo").stat().st_size / value_of("SELECT count(*) FROM event")
    report("--detail draws: trace size for each event", per_event, "bytes", at_most=12)


def installed_rivals(layers: list[str]) -> dict[str, str]:
    for rival, layer in RIVALS.items():
        if layer not in layers:
            print(f"  {rival}: skipped, since {layer} is not installed")
    return {rival: layer for rival, layer in RIVALS.items() if layer in layers}


def main() -> None:
    machine = values_in(run(command_for("frames", {})))
    plan = HARDWARE if machine["hardware"] == ["1"] else SOFTWARE
    print(f"  {DRAWS:,} draws a frame on {machine['device'][0]}")
    if not plan.on_hardware:
        print("  This is a software driver, so the targets for whole frames get no verdict.")

    rivals = installed_rivals(machine["layer"])
    report_recording(rivals)
    report_frames(plan, rivals)
    report_stamped_frames(plan)

    # The long run's frames are light, and come first, so that no earlier peak hides slow growth.
    light = [Workload(100, draws=100), Workload(plan.long, draws=100)]
    report_memory("passes", [*light, Workload(plan.tiny)])

    # Lavapipe needs less memory when stamps make it flush, which would hide what the probe adds.
    stamped = [Workload(plan.stamped), Workload(plan.long_stamped)]
    report_memory("draws", stamped, baseline_stamps=not plan.on_hardware)
    report_trace_size()


if __name__ == "__main__":
    main()
