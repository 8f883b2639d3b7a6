"""Barriers, and which of them are needless."""

import pytest

from support.scribe import MS, US, Script, pick

READS = {
    "scope": "image",
    "source_stages": "FRAGMENT_SHADER|COMPUTE_SHADER",
    "target_stages": "COMPUTE_SHADER",
    "source_access": "SHADER_READ",
    "target_access": "SHADER_READ",
    "old_layout": "GENERAL",
    "new_layout": "GENERAL",
}
WRITES = READS | {"source_access": "SHADER_WRITE"}

ALONE = {
    "reads after reads": ([READS], 1),
    "reads after any stage's reads": ([READS | {"source_stages": "ALL_COMMANDS"}], 1),
    "reads after a write": ([WRITES], 0),
    "reads after a write or a read": ([READS | {"source_access": "SHADER_READ|SHADER_WRITE"}], 0),
    "a write after reads": ([READS | {"target_access": "SHADER_WRITE"}], 0),
    "execution only": ([READS | {"source_access": "NONE", "target_access": "NONE"}], 0),
    "a further stage": ([READS | {"target_stages": "VERTEX_SHADER"}], 0),
    "a further access": ([READS | {"target_access": "UNIFORM_READ"}], 0),
    "a change of layout": ([READS | {"new_layout": "READ_ONLY_OPTIMAL"}], 0),
    "a change of owner": ([READS | {"part": "mips 0-0, from queue family 0 to 1"}], 0),
    "a split barrier": ([READS | {"reason": "split barrier"}], 0),
    "one needed part": ([READS, WRITES], 0),
    "nothing known": ([], 0),
}


def test_a_barrier_is_needless_only_beyond_doubt(strobo):
    script = Script()
    for case, (parts, _) in ALONE.items():
        script.event("barrier", 0, US, label=case, state=script.described("barrier", *parts))

    rows = script.write(strobo).view("barriers")["barriers"]
    assert dict(pick(rows, "label", "needless")) == {case: ALONE[case][1] for case in ALONE}


def test_a_repeat_is_needless_only_with_nothing_between(strobo):
    script = Script()
    state = script.described("barrier", WRITES)
    submit = script.submit(0, MS)
    kinds = ["barrier", "dispatch", "barrier", "barrier"]
    events = [script.event(kind, 0, US, state=state, parent=submit) for kind in kinds]
    script.event("barrier", 0, US, state=state, parent=submit + 99)

    (row,) = script.write(strobo).view("barriers", "--needless")["barriers"]
    assert (row["count"], row["event"]) == (1, events[3])
    assert "repeats" in row["reason"]


def test_the_program_s_barriers_are_apart_from_implied_ones(strobo):
    script = Script()
    image = script.image("albedo", "SAMPLED")
    own = script.described("barrier", WRITES | {"resource": image})
    implied = script.described("barrier", READS | {"resource": image, "reason": "final layout"})
    for _ in range(3):
        start = script.frame(10 * MS)
        script.event("barrier", start, 500 * US, state=own)
        script.event("pass", start + MS, MS, state=implied)
        script.event("pass", start + 2 * MS, MS)

    view = script.write(strobo).view("barriers")
    assert pick(view["totals"], "origin", "per_frame", "share") == [
        ("program", 1, pytest.approx(0.05)),
        ("implied", 1, None),
    ]
    assert pick(view["barriers"], "origin", "resources", "per_frame_ns", "reason") == [
        ("program", "albedo", 500 * US, None),
        ("implied", "albedo", None, "final layout"),
    ]
    assert pick(view["parts"], "number", "source_access") == [
        (1, "SHADER_WRITE"),
        (2, "SHADER_READ"),
    ]
