"""What differed in a slow frame, and the refreshes that it missed."""

import pytest

from support.scribe import MS, US, Script, pick, refusal


def add_frame(script, world=4, compiling=0, thinking=2):
    """The CPU thinks and compiles, submits two passes and waits for them."""
    start = script.frame((thinking + compiling + world + 1) * MS)
    if compiling:
        script.call("compile", start, compiling * MS, name="makePipeline")

    begin = start + (thinking + compiling) * MS
    submit = script.submit(begin, (world + 1) * MS)
    script.call("wait", begin, (world + 1) * MS)
    script.event("pass", begin + world * MS, MS, name="menu", parent=submit)
    return script.event("pass", begin, world * MS, name="world", parent=submit)


def test_each_hitch_has_its_cause_and_its_differences(strobo):
    script = Script()
    slow = {10: {"world": 44}, 20: {"compiling": 30}, 30: {"thinking": 22}}
    worlds = [add_frame(script, **slow.get(number, {})) for number in range(40)]
    trace = script.write(strobo)

    def differences(view):
        return pick(view["differences"], "what", "name", "extra_ns")

    view = trace.view("hitches")
    assert pick(view["hitches"], "frame_number", "extra_ns", "cause") == [
        (10, 40 * MS, "GPU work"),
        (20, 30 * MS, "compiling"),
        (30, 20 * MS, "CPU work"),
    ]
    assert (view["compared"]["frame_number"], view["compared"]["typical_ns"]) == (10, 7 * MS)
    assert sorted(differences(view)) == [("call", "wait", 40 * MS), ("pass", "world", 40 * MS)]
    assert worlds[10] in pick(view["differences"], "event")

    assert differences(trace.view("hitches", "--hitch", "20")) == [
        ("call", "makePipeline", 30 * MS)
    ]
    assert differences(trace.view("hitches", "--hitch", "30")) == [
        ("CPU", "outside the recorded calls", 20 * MS)
    ]
    assert differences(trace.view("hitches", "--hitch", "5")) == []
    assert "frame 99" in refusal(trace, "hitches", "--hitch", "99")


@pytest.mark.parametrize("slow, is_offered", [({"thinking": 22}, True), ({"world": 44}, False)])
def test_cpu_sampling_is_offered_for_a_hitch_on_the_cpu(strobo, slow, is_offered):
    script = Script()
    for number in range(12):
        add_frame(script, **(slow if number == 6 else {}))

    notes = script.write(strobo).view("hitches")["notes"]
    assert any("--cpu" in note for note in notes) == is_offered


def test_slow_work_is_blamed_in_the_later_frame_that_it_held_up(strobo):
    script = Script()
    for number in range(12):
        length = (50 if number == 6 else 10) * MS
        earlier = script.frames[-1] if script.frames else None
        script.event("pass", script.frame(length), length, name="world", frame=earlier)

    (difference,) = script.write(strobo).view("hitches")["differences"]
    assert (difference["name"], difference["extra_ns"]) == ("world", 40 * MS)


PERIOD = 13_333_333


def under_vsync(periods, period=PERIOD):
    script = Script()
    script.frame(100 * MS)
    for number, count in enumerate(periods):
        length = count * period + (400 * US if number % 2 else -400 * US)
        start = script.frame(length)
        script.submit(start, 2 * MS)
        script.call("present", start + 3 * MS, length - 3 * MS)
    return script


def test_the_refresh_rate_and_missed_vsyncs_are_estimated(strobo):
    trace = under_vsync([1] * 20 + [3] + [1] * 20 + [2] + [1] * 8).write(strobo)

    display = trace.view("vsync")["display"]
    assert display["refresh_hz"] == pytest.approx(75, abs=0.01)
    assert (display["vsyncs"], display["missed"], display["estimated"]) == (53, 3, True)

    missed = trace.view("vsync", "--missed")["vsyncs"]
    assert pick(missed, "frame_number") == [21, 21, 42]
    expected = [100 * MS + count * PERIOD for count in (21, 22, 44)]
    assert pick(missed, "time_ns") == pytest.approx(expected, abs=400 * US)

    narrow = trace.view("vsync", "--time", f"{expected[0] - MS}-{expected[0] + MS}")
    assert pick(narrow["vsyncs"], "missed") == [True]
    paged = trace.view("vsync", "--offset", "19", "--limit", "4")
    assert pick(paged["vsyncs"], "missed") == [False, True, True, False]


def test_a_slow_present_is_not_taken_for_a_display(strobo):
    assert under_vsync([1] * 30, period=15 * MS).write(strobo).view("vsync")["display"] == []


def test_a_steady_program_is_not_taken_for_a_display(strobo):
    script = Script()
    for _ in range(31):
        add_frame(script, world=22)
    trace = script.write(strobo)

    view = trace.view("vsync")
    assert (view["display"], view["vsyncs"]) == ([], [])
    assert "--refresh" in view["notes"][0]

    display = trace.view("vsync", "--refresh", "60")["display"]
    assert (display["vsyncs"], display["missed"]) == (45, 15)
    assert "Hz" in refusal(trace, "vsync", "--refresh", "nan")
