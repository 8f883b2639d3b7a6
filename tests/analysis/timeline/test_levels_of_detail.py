"""The views that the overview and the timeline are drawn from."""

import bisect
import itertools
import random

from support.scribe import MS, US, Script, pick, refusal
from support.viewer import serving


def window(start, end):
    return "--from", f"{start}ns", "--to", f"{end}ns"


def test_a_pass_that_overlaps_another_lies_beside_it(strobo):
    script = Script()
    script.event("pass", 0, 4 * MS, name="A")
    script.event("pass", 2 * MS, 4 * MS, name="B")
    script.event("pass", 4 * MS, 1 * MS, name="C")
    script.event("draw", 3 * MS, 1 * MS, name="draw")
    script.event("draw", name="untimed")

    pieces = script.write(strobo).view("timeline")["pieces"]
    assert pick(pieces, "name", "band", "row") == [
        ("A", "passes", 0),
        ("B", "passes", 1),
        ("C", "passes", 0),
        ("draw", "commands", 0),
    ]


def test_what_is_too_small_to_see_merges_under_its_longest(strobo):
    script = Script()
    for index, duration in enumerate((10, 30, 20)):
        script.event("dispatch", index * 100, duration, name=f"kernel {index}")
    script.event("dispatch", 900 * US, 100 * US, name="large")
    trace = script.write(strobo)

    keys = "name", "count", "start_ns", "duration_ns", "total_ns"
    assert pick(trace.view("timeline")["pieces"], *keys) == [
        ("kernel 1", 3, 0, 220, 60),
        ("large", 1, 900 * US, 100 * US, 100 * US),
    ]
    assert pick(trace.view("timeline", *window(0, 300))["pieces"], "count") == [1, 1, 1]


def scattered_draws(script):
    """Bursts that are stored out of order and out of order within, and one draw across them all."""
    chance = random.Random(4)
    spans = [(0, 3000 * MS)]
    for burst in chance.sample(range(6), 6):
        starts = [burst * 500 * MS + chance.randrange(50 * MS) for _ in range(5000)]
        spans += [(start, start + chance.choice((0, 300, 4 * US))) for start in starts]
    for start, end in spans:
        script.event("draw", start, end - start)
    return spans


def test_every_interval_in_view_is_drawn_at_every_zoom(strobo):
    script = Script()
    spans = scattered_draws(script)
    lengths = (3000 * MS, 700 * MS, 40 * MS, 2 * MS, 100 * US)

    with serving(script.write(strobo)) as viewer:
        for length, start in itertools.product(lengths, (0, 520 * MS, 2549 * MS)):
            end = start + length
            options = {"from": f"{start}ns", "to": f"{end}ns", "width": 200}
            pieces = viewer.view("timeline", **options).rows("pieces")
            wanted = [span for span in spans[1:] if span[0] <= end and span[1] >= start]

            assert pieces[0]["duration_ns"] == 3000 * MS
            starts = pick(pieces[1:], "start_ns")
            ends = [piece["start_ns"] + piece["duration_ns"] for piece in pieces[1:]]
            reach = list(itertools.accumulate(ends, max))
            for first, last in wanted:
                place = bisect.bisect_right(starts, first)
                assert place and reach[place - 1] >= last

            assert len(pieces) <= 400
            assert (
                len(wanted) <= sum(pick(pieces[1:], "count")) <= len(wanted) + 2 * length // MS + 5
            )


def test_calls_zones_and_frames_have_tracks(strobo):
    script = Script()
    script.frame(10 * MS)
    script.call("wait", 1 * MS, 2 * MS)
    script.add("zone", thread=script.thread, name="physics", start_ns=0, duration_ns=5 * MS)

    report = script.write(strobo).view("timeline")
    assert pick(report["pieces"], "track", "band", "name") == [
        (None, "frames", "Frame 0"),
        (script.thread, "zones", "physics"),
        (script.thread, "calls", "wait"),
    ]
    assert pick(report["tracks"], "kind", "name")[1:] == [
        ("thread", "main"),
        ("queue", "main queue"),
    ]


def test_absurd_times_do_no_harm(strobo):
    script = Script()
    for start, duration in ((2**63 - 1, 2**63 - 1), (-(2**63) + 1, 5), (-5, 10), (7, -3)):
        script.event("pass", start, duration)
    trace = script.write(strobo)

    assert sum(pick(trace.view("timeline", *window(0, 100))["pieces"], "count")) == 2
    assert len(trace.view("timeline")["pieces"]) <= 3
    assert len(trace.view("overview")["samples"]) <= 41


def steady_frames(count, slow):
    """Frames of 10 ms with 4 ms of GPU work, but for one of 50 ms."""
    script = Script()
    for number in range(count):
        start = script.frame(50 * MS if number == slow else 10 * MS)
        script.event("pass", start, 4 * MS, name="main", parent=script.submit(start, 4 * MS))
    return script


def test_a_hitch_survives_zooming_out(strobo):
    samples = steady_frames(1000, slow=617).write(strobo).view("overview", "--width", 10)["samples"]

    assert len(samples) <= 12
    assert sum(row["last_frame"] - row["first_frame"] + 1 for row in samples) == 1000
    assert max(pick(samples, "max_ns", "worst_frame")) == (50 * MS, 617)
    assert pick(samples[:2], "startup", "fps", "gpu_busy_share") == [
        (True, 100, 0.4),
        (False, 100, 0.4),
    ]


def test_a_run_without_frames_has_utilisation(strobo):
    script = Script()
    script.event("dispatch", 0, 1536)
    script.event("dispatch", 1024, 256)
    script.event("dispatch", 3072, 1024)

    samples = script.write(strobo).view("overview", "--width", 4)["samples"]
    assert pick(samples, "gpu_busy_share", "fps") == [(1, None), (0.5, None), (0, None), (1, None)]


def test_a_stretch_counts_only_what_lies_inside_it(strobo):
    trace = steady_frames(5, slow=None).write(strobo)

    report = trace.view("stretch", *window(12 * MS, 32 * MS))
    assert pick([report["stretch"]], "first_frame", "last_frame", "gpu_busy_share") == [(1, 3, 0.4)]
    assert pick(report["work"], "name", "total_ns", "count") == [("main", 8 * MS, 3)]

    by_frames = trace.view("stretch", "--frames", "2-3")["stretch"]
    assert (by_frames["start_ns"], by_frames["duration_ns"]) == (20 * MS, 20 * MS)


def test_a_call_and_its_work_lead_to_each_other(strobo):
    script = Script()
    script.submit(1 * MS, 1 * MS)
    call = script.call("submit", 2 * MS, US)
    submit = script.event("submit", 5 * MS, 2 * MS, call=call)
    draw = script.event("draw", 6 * MS, US, call=call, parent=submit)
    trace = script.write(strobo)

    for start in (("--call", call), ("--event", draw)):
        report = trace.view("links", *start)
        assert report["call"]["id"] == call
        assert pick(report["work"], "id", "delay_ns") == [(submit, 3 * MS)]
    assert "no event 999" in refusal(trace, "links", "--event", 999)
