"""The options that every view takes, in views that have ways of their own to choose."""

import pytest

from support.memory import HEAP, KIB, MemoryScript, leaks, memory
from support.scribe import MS, Script, pick
from support.shaded import shaded


@pytest.fixture
def steps(strobo):
    """Ten frames of 10 ms, in each of which a pass with the frame's number takes 2 ms."""
    script = Script()
    for number in range(10):
        script.event("pass", script.frame(10 * MS) + MS, 2 * MS, name=f"pass {number}")
    return script.write(strobo)


@pytest.mark.parametrize("choice", [("--frames", "3-4"), ("--time", "30ms-50ms")])
def test_a_window_is_the_chosen_part_of_the_run(steps, choice):
    pieces = steps.view("timeline", *choice)["pieces"]
    passes = [piece["name"] for piece in pieces if piece["kind"] == "pass"]

    assert passes == pick(steps.view("stretch", *choice)["work"], "name") == ["pass 3", "pass 4"]


def test_a_tree_of_a_disturbed_frame_does_not_pass_for_typical(strobo):
    script = Script(detail="draws")
    for number in range(5):
        start = script.frame(10 * MS, disturbed=int(number == 3))
        script.event("draw" if number == 3 else "pass", start, MS)

    (note,) = script.write(strobo).view("tree")["notes"]
    assert note.startswith("This is frame 3, which deep capture slowed down")


def test_chosen_frames_stand_for_their_waves_however_late_those_ran(strobo):
    script = shaded()
    start = script.frame(10 * MS)
    late = {"start_ns": start + 12 * MS, "duration_ns": MS, **script.in_frame()}
    script.row("wave", stage="compute", weight=1, **late)
    number = len(script.frames) - 1
    script.frame(10 * MS)

    series = script.write(strobo).view("waves", "--frames", number)["series"]
    assert pick(series, "name") == ["compute"]


def test_images_and_failed_allocations_come_in_pages(strobo):
    script = MemoryScript(1)
    for number in range(1, 6):
        script.add("image", kind="framebuffer", width=number, height=1, **script.in_frame())
        script.row("memory_event", object=HEAP, time_ns=number, action="failed", size=number)
    trace = script.write(strobo)
    page = "--offset", 2, "--limit", 2

    assert pick(trace.view("images", *page)["images"], "width") == [3, 4]
    assert pick(memory(trace, *page)["failures"], "size") == [3, 4]


def test_what_differs_between_two_runs_comes_in_pages_and_in_any_order(strobo):
    base = MemoryScript(1).write(strobo, "base.strobo")
    script = MemoryScript(1)
    for size, name in enumerate(["ant", "bee", "cat", "dog"], 1):
        script.resource(name, size * KIB)
    new = script.write(strobo)

    def names(*options):
        return pick(leaks(new, "--base", base.path, "--limit", 2, *options)["changes"], "name")

    assert names("--offset", 1) == ["cat", "bee"]
    assert names("--order", "changes:name") == ["ant", "bee"]
