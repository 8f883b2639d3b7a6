"""Findings in a real Vulkan program, with one fault planted at a time."""

import pytest

from support.noise import may_be_disturbed
from support.scribe import pick

FAULTS = {
    "gpu_starved": "while the CPU is elsewhere",
    "cpu_blocked": "vkQueueWaitIdle",
    "compile_mid_frame": 'Compiling "late" took',
    "needless_barriers": "78 of 273 barriers",
    "unread_target": 'Passes store "depth" (1 a frame)',
    "growing_memory": "40 that hold 2.50 MiB",
}


def record(strobo, fault, *options):
    """A wait shows only if the GPU's turn outlasts the scheduler's, as lavapipe shares the CPU."""
    rounds = 250 if fault == "cpu_blocked" else 50
    return strobo.record(strobo.program("planted"), fault, rounds, options=options)


@may_be_disturbed
def test_a_clean_program_has_no_findings(plain_strobo):
    summary = record(plain_strobo, "none").view()
    assert summary["findings"] == []
    assert summary["limit"]["bound"] == "GPU"


@pytest.mark.parametrize("fault", FAULTS)
@may_be_disturbed
def test_a_planted_fault_is_the_only_finding(plain_strobo, fault):
    findings = record(plain_strobo, fault).view("findings")["findings"]
    assert pick(findings, "kind") == [fault]
    assert FAULTS[fault] in findings[0]["evidence"]


@may_be_disturbed
def test_a_slow_pass_is_what_differed_in_its_hitch(plain_strobo):
    trace = record(plain_strobo, "slow_frame")
    view = trace.view("hitches", "--frames", "10-39")

    assert pick(view["hitches"][:1], "cause") == ["GPU work"]
    slowest = next(row for row in view["differences"] if row["event"])
    event = trace.view("event", "--id", slowest["event"])["event"]
    assert (event["kind"], event["label"], event["frame_number"]) == ("pass", "scene", 25)


def test_a_recorded_draw_has_its_state_and_targets(strobo):
    trace = record(strobo, "none", "--detail", "draws", "--frames", "5-6")
    (draw,) = trace.view("tree", "--kind", "draw", "--group", "pipeline")["tree"][1:]

    view = trace.view("event", "--id", draw["id"])
    assert (view["event"]["elements"], view["call"]["name"]) == (3, "vkQueueSubmit")
    assert pick(view["shaders"], "stage") == ["vertex", "fragment"]
    assert ("rasteriser", "viewport", "dynamic") in pick(view["state"], "stage", "key", "source")
    assert pick(view["attachments"], "name", "store") == [
        ("colour", "STORE"),
        ("depth", "DONT_CARE"),
    ]
    assert ("pipeline", 1) in pick(trace.view("state")["states"], "name", "changes_per_frame")
