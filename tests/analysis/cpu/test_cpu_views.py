"""The views of CPU samples, on support/threads.py's trace."""

import pytest

from support.scribe import MS, pick
from support.threads import WORKER, stalled

CULPRIT = "<load> < main, waiting in read"


@pytest.fixture
def trace(strobo):
    return stalled().write(strobo)


def test_time_goes_to_the_programs_own_functions(trace):
    view = trace.view("cpu")
    assert pick(view["functions"], "function", "state", "inside", "time_ns") == [
        ("present", "waiting", None, 60 * MS),
        ("<load>", "waiting", "read", 50 * MS),
        ("draw", "running", None, 40 * MS),
        ("inflate", "running", None, 30 * MS),
    ]
    assert pick(view["threads"], "name", "running_ns", "waiting_ns") == [
        ("main", 40 * MS, 110 * MS),
        ("worker", 30 * MS, 0),
    ]


def test_the_waits_that_count_are_of_the_thread_that_ends_frames_and_not_the_first(strobo):
    trace = stalled(pid=WORKER).write(strobo)

    assert ("present", 60 * MS) in pick(trace.view("cpu")["functions"], "function", "time_ns")
    assert ("present", 60 * MS) in pick(trace.view("flame")["flame"], "name", "total_ns")


def test_a_range_cuts_waits_and_samples_at_its_ends(trace):
    functions = trace.view("cpu", "--time", "70ms-102ms")["functions"]
    assert pick(functions, "function", "time_ns") == [
        ("<load>", 30 * MS),
        ("inflate", 10 * MS),
        ("draw", 2 * MS),
    ]


def test_the_hitch_the_gap_and_the_finding_name_the_function(trace):
    assert pick(trace.view("hitches")["hitches"], "frame_number", "function") == [(5, CULPRIT)]
    assert pick(trace.view("cpu")["gaps"], "duration_ns", "function")[0] == (55 * MS, CULPRIT)
    assert f"Frame 5 stalls: {CULPRIT}" in trace.text()


def test_the_flame_graph_puts_children_under_their_parents_widest_first(trace):
    boxes = pick(
        trace.view("flame", "--frames", 5)["flame"], "depth", "name", "offset_ns", "total_ns"
    )
    assert [(depth, name, start // MS, width // MS) for depth, name, start, width in boxes] == [
        (0, "main (4000)", 0, 60),
        (1, "main", 0, 60),
        (2, "<load>", 0, 50),
        (3, "read", 0, 50),
        (4, "syscall", 0, 50),
        (2, "present", 50, 6),
        (2, "draw", 56, 4),
        (0, "worker (4001)", 60, 30),
        (1, "work", 60, 30),
        (2, "inflate", 60, 30),
    ]


@pytest.mark.parametrize("width", [3, 1000])
def test_activity_keeps_the_running_time_at_any_zoom(trace, width):
    steps = trace.view("thread_activity", "--thread", WORKER, "--width", width)["steps"]
    running = sum(step["running_share"] * step["duration_ns"] for step in steps)
    assert running == pytest.approx(30 * MS, rel=1e-4)
    assert len(steps) <= 3
