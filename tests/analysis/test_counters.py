"""The counter views, on traces whose samples are known."""

import pytest

from support.counters import in_flight
from support.scribe import MS, Script, pick


def aggregates(trace, *options):
    return {row["name"]: row for row in trace.view("counters", *options)["counters"]}


def test_samples_go_to_the_frame_that_the_gpu_was_working_on(strobo):
    trace = in_flight().write(strobo)
    rows = trace.view("counters", "--per-frame", "--frames", "1-4")["frames"]

    def column(name, key):
        return [row[key] for row in rows if row["name"] == name]

    assert column("sm_active", "mean") == [20, 30, 40, 50]
    assert column("dram_read", "total") == pytest.approx([2048, 3072, 4096, 5120])
    assert column("process_cpu", "mean") == [1, 2, 3, 4]


def test_a_range_of_frames_is_each_sides_own_time_and_a_time_is_exact(strobo):
    trace = in_flight().write(strobo)
    by_frames = aggregates(trace, "--frames", "2-3")
    by_time = aggregates(trace, "--time", "30ms-40ms")

    assert pick([by_frames["sm_active"]], "mean", "min", "max", "samples") == [(35, 30, 40, 2)]
    assert by_frames["process_cpu"]["mean"] == 2.5
    assert (by_time["sm_active"]["mean"], by_time["process_cpu"]["mean"]) == (15, 3)
    assert pick([by_frames["dram_read"]], "mean_text", "total_text") == [("350 KiB/s", "7.00 KiB")]


def test_a_level_holds_until_the_next_and_is_weighted_by_time(strobo):
    script = Script()
    script.frame(100 * MS)
    for time, value in [(50, 7), (10, 100), (40, 200), (45, -0.0)]:  # the last is NULL
        script.row("counter", name="clock", unit="MHz", time_ns=time * MS, value=value)
    trace = script.write(strobo)

    assert aggregates(trace, "--time", "20ms-50ms")["clock"]["mean"] == pytest.approx(400 / 3)
    assert aggregates(trace, "--time", "80ms-90ms")["clock"]["mean_text"] == "7 MHz"
    assert aggregates(trace, "--time", "0-5ms") == {}


def test_one_name_on_two_gpus_stays_apart_and_other_processes_stay_out(strobo):
    script = Script()
    script.frame(10 * MS)
    other = script.add("process", pid=4001, name="launcher")
    for owner, value in [({"gpu": "A"}, 1), ({"gpu": "B"}, 2), ({"process": other}, 3)]:
        script.row("counter", name="load", time_ns=0, value=value, **owner)
    trace = script.write(strobo)

    assert pick(trace.view("counters")["counters"], "of", "mean") == [("A", 1), ("B", 2)]
    assert pick(trace.view("counters", "--process", other)["counters"], "mean") == [1, 2, 3]


def test_a_series_is_as_fine_as_the_view_and_keeps_its_spike(strobo):
    script = Script()
    for time in range(2000):
        value = 90 if time == 777 else 10
        script.row("counter", name="load", time_ns=time * MS, duration_ns=MS, value=value)
    script.row("counter", name="other", time_ns=0, value=1)
    trace = script.write(strobo)
    coarse = trace.view("counter_series", "--width", 20, "--counter", "load")["steps"]
    fine = trace.view("counter_series", "--from", "776ms", "--to", "779ms", "--counter", "load")

    assert 10 <= len(coarse) <= 21
    assert pick(coarse, "max").count(90) == 1
    assert sum(step["mean"] * step["duration_ns"] for step in coarse) == pytest.approx(20080 * MS)
    assert pick(fine["steps"], "start_ns", "mean") == [
        (776 * MS, 10),
        (777 * MS, 90),
        (778 * MS, 10),
    ]


def test_extreme_values_and_names_are_shown_safely(strobo):
    script = Script()
    script.frame(10 * MS)
    script.row("counter", name="a\x1b[31m", unit="bytes", time_ns=-(2**62), value=1e300)
    script.row("counter", name="b", unit="/s", time_ns=0, duration_ns=2**62, value=-1e308)
    trace = script.write(strobo)

    assert "a\\x1b[31m" in trace.text("counters", "--per-frame")
    assert pick(trace.view("counter_series")["series"], "max_text") == ["1e+300 bytes", "-1e+308/s"]
