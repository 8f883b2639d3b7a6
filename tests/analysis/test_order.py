"""Any view's lists, sorted with --order."""

from support import scenes
from support.scribe import MS, Script, pick, refusal


def test_a_list_is_sorted_before_it_is_cut(strobo):
    trace = scenes.crowd().write(strobo)

    def names(order, *more):
        view = trace.view("events", "--kind", "dispatch", "--limit", 2, "--order", order, *more)
        return pick(view["events"], "name")

    assert names("events:-name") == ["kernel 2999", "kernel 2998"]
    assert names("events:name", "--offset", 9) == ["kernel 9", "kernel 10"]
    assert names("events:duration_ns") == ["kernel 0", "kernel 1"]
    for wrong in ("name", "events:colour", "passes:name"):
        assert "events:-duration_ns" in refusal(trace, "events", "--order", wrong)


def test_what_is_missing_comes_last_either_way(strobo):
    script = Script()
    for name, duration in (("untimed", None), ("short", MS), ("long", 2 * MS)):
        script.event("copy", duration and 0, duration, name=name)
    trace = script.write(strobo)

    for sign, expected in (("", ["short", "long"]), ("-", ["long", "short"])):
        events = trace.view("events", "--order", f"events:{sign}duration_ns")["events"]
        assert pick(events, "name") == [*expected, "untimed"]
