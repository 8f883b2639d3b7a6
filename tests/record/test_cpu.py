"""`--cpu` on a program whose frame 20 stalls for 50 ms in a known function."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

from support.harness import Build, Strobo
from support.noise import may_be_disturbed

MS = 1_000_000
BUILDS = ("cpu-stalls-O0", "cpu-stalls-O2")


def sampled(strobo, program, way, **more):
    trace = strobo.record(strobo.program(program), way, options=("--cpu",), **more)
    if "not sampled" in trace.recording.stderr:
        pytest.skip(f"this machine forbids sampling: {trace.recording.stderr}")
    return trace


def named_functions(trace):
    return [row for row in trace.view("cpu", "--frames", 20)["functions"] if row["function"]]


def culprit(trace):
    hitches = {row["frame_number"]: row["function"] for row in trace.view("hitches")["hitches"]}
    assert 20 in hitches
    return hitches[20]


@pytest.mark.parametrize("program", BUILDS)
@may_be_disturbed
def test_a_spin_is_pinned_to_its_function(strobo, program):
    trace = sampled(strobo, program, "spins")
    assert culprit(trace).startswith("rebuild_navigation < update_world < main, running")
    assert named_functions(trace)[0]["file"].endswith("stalls.c")


@pytest.mark.parametrize("program", BUILDS)
@pytest.mark.parametrize(
    ("way", "path"),
    [
        ("sleeps", "load_level < update_world < main, waiting in "),
        ("sleeps-in-frame", "sleep_in_frame < load_level < update_world, waiting in syscall"),
    ],
)
@may_be_disturbed
def test_a_sleep_is_pinned_to_its_function(strobo, program, way, path):
    trace = sampled(strobo, program, way)
    assert culprit(trace).startswith(path)
    assert named_functions(trace)[0]["time_ns"] >= 49 * MS


@may_be_disturbed
def test_the_worker_that_a_frame_waits_for_is_named(strobo):
    trace = sampled(strobo, "cpu-stalls-O2", "joins")
    # A function has a row for each state, and the longest comes first.
    longest = {row["function"]: row for row in reversed(named_functions(trace))}
    assert longest["update_world"]["state"] == "waiting"
    assert longest["rebuild_navigation"]["thread"].startswith("worker (")

    (worker,) = [row for row in trace.view("cpu")["threads"] if row["name"] == "worker"]
    assert worker["running_ns"] >= 49 * MS


def test_a_threads_states_follow_each_other_without_gap_or_overlap(plain_strobo):
    trace = sampled(plain_strobo, "cpu-stalls-O2", "spins")
    spans = trace.rows("SELECT start_ns, start_ns + duration_ns FROM cpu_span ORDER BY 1")
    assert len(spans) >= 40
    assert [end for _, end in spans[:-1]] == [start for start, _ in spans[1:]]


def test_a_gap_in_the_gpus_work_names_the_function(plain_strobo):
    demo = plain_strobo.path.with_name("strobo-demo")
    program = (demo, "--size", "32x18", "--frames", 12, "--hitch", 8)
    trace = plain_strobo.record(*program, options=("--cpu",))
    if "not sampled" in trace.recording.stderr:
        pytest.skip("this machine forbids sampling")
    assert any("plant_faults" in str(gap["function"]) for gap in trace.view("cpu")["gaps"])


@pytest.mark.skipif(os.geteuid() != 0, reason="the other tests ran without root already")
@may_be_disturbed
def test_it_needs_no_root(plain_strobo):
    with tempfile.TemporaryDirectory() as name:
        place = Path(name)
        place.chmod(0o777)
        for part in ("bin/strobo", "test-bin/cpu-stalls-O2"):
            (place / part).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(plain_strobo.build.directory / part, place / part)
        shutil.copytree(plain_strobo.build.directory / "lib", place / "lib", dirs_exist_ok=True)

        strobo = Strobo(Build(place, sanitized=False), place)
        nobody = {"user": 65534, "group": 65534, "extra_groups": []}
        assert "rebuild_navigation" in culprit(sampled(strobo, "cpu-stalls-O2", "spins", **nobody))
        assert "load_level" in culprit(sampled(strobo, "cpu-stalls-O2", "sleeps", **nobody))


def test_where_the_kernel_forbids_it_the_run_goes_on_and_says_how_to_allow_it(plain_strobo):
    command = (
        "record",
        "--cpu",
        "-o",
        "run.strobo",
        "--",
        plain_strobo.program(BUILDS[0]),
        "spins",
    )
    result = plain_strobo.execute(
        plain_strobo.program("cpu-forbid-sampling"), plain_strobo.path, *command
    )
    trace = plain_strobo.open("run.strobo")

    assert "sysctl kernel.perf_event_paranoid=2" in result.stderr
    assert "perf_event_paranoid" in trace.text()
    assert trace.value("SELECT count(*) FROM frame") == 40
    assert "--cpu" in plain_strobo.run("report", trace.path, "cpu", status=2).stderr
