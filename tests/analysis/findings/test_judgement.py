"""Findings in traces whose timing is known exactly."""

import pytest

from support.scribe import MS, US, Script, pick


def paced(gpu, blocked, kind="wait", length=10, frames=True, script=None):
    """Each frame submits at its start and blocks at once; the rest is the CPU's own work."""
    script = script or Script()
    for number in range(41):
        start = script.frame(length * MS) if frames else number * length * MS
        script.submit(start, int(gpu * MS))
        script.call(kind, start, blocked * MS, name="waitForIt")
    return script


def kinds_of(strobo, script):
    return pick(script.write(strobo).view("findings")["findings"], "kind")


@pytest.mark.parametrize(
    ("pace", "expected"),
    [
        ({"gpu": 9.9, "blocked": 7}, []),
        ({"gpu": 2, "blocked": 8, "kind": "present"}, []),
        ({"gpu": 8, "blocked": 0}, []),
        ({"gpu": 2, "blocked": 0}, ["gpu_starved"]),
        ({"gpu": 6, "blocked": 6}, ["cpu_blocked"]),
        ({"gpu": 2, "blocked": 2}, ["gpu_starved", "cpu_blocked"]),
        ({"gpu": 2, "blocked": 0, "frames": False}, ["gpu_starved"]),
        ({"gpu": 6, "blocked": 6, "frames": False}, ["cpu_blocked"]),
    ],
    ids=str,
)
def test_only_a_processor_that_waits_in_vain_is_found(strobo, pace, expected):
    assert kinds_of(strobo, paced(**pace)) == expected


def test_taking_turns_costs_the_shorter_turn(strobo):
    trace = paced(gpu=6, blocked=6).write(strobo)

    (finding,) = trace.view("findings")["findings"]
    assert (finding["cost_ns"], finding["cost_share"]) == (40 * 4 * MS, 0.4)
    assert "60.0% of the time in waitForIt" in finding["evidence"]
    assert trace.rows(f"select kind, frame from call where id = {finding['call']}") == [
        ("wait", finding["frame"])
    ]


def test_lost_work_is_not_taken_for_an_idle_gpu(strobo):
    script = paced(gpu=2, blocked=0)
    script.row("loss", process=script.process, what="timing records", count=100)

    view = script.write(strobo).view("findings")
    assert view["findings"] == []
    assert "not judged" in view["notes"][0]


def test_a_compile_is_found_only_where_a_frame_waited_for_it(strobo):
    script = paced(gpu=9.9, blocked=7)
    loader = script.add("thread", process=script.process)
    script.call("compile", 0, 9 * MS, frame=script.frames[0])
    script.call("compile", 400 * MS, 9 * MS, thread=loader)
    script.call("compile", 400 * MS, 10 * US)
    assert kinds_of(strobo, script) == []

    call = script.call("compile", script.frame(40 * MS), 30 * MS)
    lava = script.add("pipeline", name="lava", call=call)
    (finding,) = script.write(strobo).view("findings")["findings"]
    assert (finding["pipeline"], finding["call"], finding["frame_number"]) == (lava, call, 41)
    assert (finding["kind"], finding["cost_ns"]) == ("compile_mid_frame", 30 * MS)


def test_the_summary_has_the_top_three_on_one_screen(strobo):
    script = paced(gpu=2, blocked=2)
    image = script.image("spare", "COLOR_ATTACHMENT")
    stored = script.described("attachment", {"resource": image, "load": "CLEAR", "store": "STORE"})
    for number, frame in enumerate(script.frames):
        for index in range(8):
            pipeline = script.add("pipeline", name=f"pipeline {index}")
            common = {"name": f"step {index}", "frame": frame, "parent": 1}
            script.event("pass", number * 10 * MS, US, state=stored, pipeline=pipeline, **common)
            script.event("label", number * 10 * MS, US, **common)
    script.call("compile", 405 * MS, MS)
    trace = script.write(strobo)

    ranking = ["gpu_starved", "cpu_blocked", "compile_mid_frame", "unread_target"]
    assert pick(trace.view("findings")["findings"], "kind") == ranking
    assert pick(trace.view()["findings"], "kind") == ranking[:3]

    lines = trace.text().splitlines()
    assert len(lines) <= 50 and max(map(len, lines)) <= 110
