"""Every timing view answers for a trace that is empty, or whose figures make no sense."""

import random

import pytest

from support.scribe import KINDS, Script

VIEWS = """summary findings frames workload hitches vsync passes spread labels commands expensive
pipelines compiles barriers state targets events tree calls system idle operators ranks""".split()
QUESTIONS = [
    *([view] for view in VIEWS),
    ["vsync", "--refresh", "60"],
    ["hitches", "--hitch", "3"],
    ["timeline", "--frames", "2-5"],
    ["stretch", "--time", f"{2**63 - 1}-{2**63 - 1}"],
    ["counter_series", "--time", f"0-{2**63 - 1}"],
    ["tree", "--group", "state", "--time", f"0-{2**63 - 1}"],
    ["vsync", "--refresh", "10000", "--time", f"5-{2**63 - 1}"],
    ["events", "--offset", 2**63 - 1, "--time", f"0-{2**63 - 1}"],
    ["expensive", "--offset", 2**63 - 1, "--limit", 2**63 - 1],
]


def nonsense(seed):
    chance = random.Random(seed)
    script = Script(detail="draws")

    def figure():
        return chance.choice(
            [None, 0, -1, 2**63 - 1, 1 - 2**63, *chance.sample(range(10**8), 6)]
        )

    def any_id():
        return chance.randrange(script.last_id + 5)

    for _ in range(12):
        script.frame(1)
        script.rows.pop()
        times = {"start_ns": figure(), "duration_ns": figure(), "gpu_busy_ns": figure()}
        ids = {"id": script.frames[-1], "process": script.process, "thread": script.thread}
        script.row("frame", number=len(script.frames), draws=figure(), **ids, **times)

        state = script.described("attachment", {"resource": any_id(), "store": "STORE"})
        script.row("barrier", state=state, resource=any_id())
        for kind in ("submit", "wait", "present", "compile"):
            script.add("pipeline", call=script.call(kind, figure(), figure()), state=any_id())
        for kind in KINDS * 2:
            links = {"parent": chance.choice([0, any_id()]), "call": any_id(), "pipeline": any_id()}
            script.event(
                kind, figure(), figure(), state=state, draws=figure(), changed=",,", **links
            )
    return script


@pytest.mark.parametrize("seed", range(3))
def test_nonsense_is_answered(strobo, seed):
    script = nonsense(seed)
    trace = script.write(strobo)
    for question in [*QUESTIONS, ["event", "--id", script.last_id]]:
        assert "notes" in trace.view(*question)


def test_an_empty_trace_is_answered_in_words(strobo):
    trace = Script(detail="draws").write(strobo)
    for view in VIEWS:
        assert trace.text(view).strip()
    assert trace.view("findings")["findings"] == []
