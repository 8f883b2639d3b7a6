"""Steps of 10 ms, in which the GPU idles for 4 ms for one reason."""

import pytest

from support.foreign import chrome, complete
from support.scribe import MS, US, pick
from support.training import STEP, compute_script, kernel, zone


def data(script, start):
    zone(script, "data", start, 4 * MS)


def communication(script, start):
    zone(script, "communication", start, 4 * MS)


def synchronisation(script, start):
    script.call("wait", max(start - 5 * MS, 0), 5 * MS + 10 * US)


def pageable_copies(script, start):
    call = script.call("submit", start, 4 * MS)
    state = script.state(source="pageable")
    script.event("copy", start + MS, 3 * MS, call=call, bytes=1 << 24, state=state)


def launches(script, start):
    for moment in range(start + 100 * US, start + 4 * MS, 100 * US):
        kernel(script, moment - 5 * US, moment, 0)


def other(script, start):
    pass


def steps_with(plant, strobo, launch_at=4 * MS):
    script = compute_script()
    for _ in range(9):
        start = script.frame(STEP)
        plant(script, start)
        kernel(script, start + launch_at - 5 * US, start + 4 * MS, 6 * MS)
    return script.write(strobo)


def causes(trace):
    return pick(trace.view("idle")["causes"], "cause", "per_frame_ns")


def idle_findings(trace):
    return [kind for kind in pick(trace.view("findings")["findings"], "kind") if "idle" in kind]


@pytest.mark.parametrize("plant", [data, communication, synchronisation, pageable_copies, launches])
def test_a_planted_cause_is_the_only_one_found(strobo, plant):
    trace = steps_with(plant, strobo)
    assert causes(trace) == [(plant.__name__, 4 * MS)]
    assert idle_findings(trace) == [f"idle_{plant.__name__}"]


@pytest.mark.parametrize("launch_at, cause", [(4 * MS, "other"), (0, "queued")])
def test_an_unexplained_gap_is_no_finding(strobo, launch_at, cause):
    trace = steps_with(other, strobo, launch_at)
    assert causes(trace) == [(cause, 4 * MS)]
    assert idle_findings(trace) == []


def test_a_wait_is_blamed_for_no_more_than_its_length(strobo):
    trace = steps_with(lambda script, start: script.call("wait", start - MS, MS), strobo)
    assert causes(trace) == [("other", 3 * MS), ("synchronisation", MS)]


def test_a_cpu_that_runs_ahead_does_not_shorten_the_steps(strobo):
    script = compute_script()
    for step in range(9):
        kernel(script, script.frame(MS), step * STEP, STEP)
    total = script.write(strobo).view("idle")["idle"]
    assert (total["examined_ns"], total["idle_ns"]) == (8 * STEP, 0)


def test_a_trace_of_pytorchs_profiler_is_explained(strobo):
    def launch(number, name, start, duration, kind):
        return [
            complete("cudaCall", start - 5, 5, "cuda_runtime", correlation=number),
            complete(name, start, duration, kind, 0, 7, correlation=number, bytes=1 << 20),
        ]

    events = [
        *launch(1, "gemm", 100, 900, "kernel"),
        complete("enumerate(DataLoader)#Iter.__next__", 1000, 3000, "user_annotation"),
        *launch(2, "Memcpy HtoD (Pageable -> Device)", 4000, 2000, "gpu_memcpy"),
        *launch(3, "gemm", 6000, 1000, "kernel"),
        complete("aten::item", 6100, 950, "cpu_op"),
        complete("aten::_local_scalar_dense", 6110, 930, "cpu_op"),
        complete("cudaStreamSynchronize", 6200, 810, "cuda_runtime"),
        *launch(4, "gemm", 7200, 100, "kernel"),
    ]
    path = strobo.directory / "profile.json"
    path.write_text(chrome(*events, distributedInfo={"backend": "nccl", "rank": 5}))
    trace = strobo.open(path)

    assert pick(trace.view("idle")["causes"], "cause", "total_ns") == [
        ("data", 3 * MS),
        ("pageable_copies", 2 * MS),
        ("synchronisation", 200 * US),
    ]
    assert pick(trace.view("operators")["waits"], "name", "total_ns") == [("aten::item", 810 * US)]
    assert pick(trace.view("ranks")["ranks"], "rank", "name") == [(5, "rank 5")]
