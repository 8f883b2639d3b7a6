"""Frame statistics, what bounds a frame, and which frames a question is about."""

import random

import pytest

from support.scribe import MS, US, Script, pick, refusal


def frames_of(*durations):
    script = Script()
    for duration in (500 * MS, *durations):
        script.frame(duration)
    return script


def test_percentiles_leave_out_the_start_up(strobo):
    lengths = [(number * 37 % 200 + 1) * MS for number in range(200)]
    figures = frames_of(*lengths).write(strobo).view()["frame_time"]

    assert figures["frames"] == 200
    assert figures["mean_ns"] == figures["median_ns"] == 100.5 * MS
    assert (figures["p99_ns"], figures["max_ns"]) == (198 * MS, 200 * MS)
    assert figures["low_1_percent_fps"] == pytest.approx(1000 / 199.5)


@pytest.mark.parametrize(
    ("usual", "just_not", "just"),
    [(10 * MS, 20 * MS, 20 * MS + 1), (1 * MS, 5 * MS, 5 * MS + 1)],
    ids=["twice the median", "four milliseconds more"],
)
def test_a_hitch_is_the_same_in_every_view(strobo, usual, just_not, just):
    script = frames_of(*[usual] * 5, just_not, just)
    for _ in range(10):
        script.frame(100 * MS, disturbed=1)
    trace = script.write(strobo)

    assert trace.view()["frame_time"]["hitches"] == 1
    assert [row["number"] for row in trace.view("frames")["frames"] if row["hitch"]] == [7]
    assert pick(trace.view("hitches")["hitches"], "frame_number") == [7]


def test_each_frame_has_its_bound(strobo):
    script = frames_of()
    for gpu, blocked, kind in [(15, 12, "wait"), (3, 1, "present"), (3, 12, "present"), (16, 0, 0)]:
        start = script.frame(16 * MS)
        script.submit(start, gpu * MS)
        if blocked:
            script.call(kind, start + (16 - blocked) * MS, blocked * MS)

    frames = script.write(strobo).view("frames", "--frames", "1-4")["frames"]
    assert pick(frames, "bound", "gpu_busy_ns", "cpu_ns", "presentation_ns") == [
        ("GPU", 15 * MS, 4 * MS, 1 * MS),
        ("CPU", 3 * MS, 15 * MS, 1 * MS),
        ("presentation", 3 * MS, 4 * MS, 12 * MS),
        ("GPU", 16 * MS, 16 * MS, 0),
    ]


def test_a_wait_on_another_thread_does_not_block_the_frame(strobo):
    script = frames_of()
    loader = script.add("thread", process=script.process)
    start = script.frame(10 * MS)
    script.submit(start, 2 * MS)
    script.call("wait", start, 10 * MS, thread=loader)

    limit = script.write(strobo).view()["limit"]
    assert (limit["bound"], limit["cpu_ns"]) == ("CPU", 10 * MS)


def test_without_calls_only_a_saturated_gpu_is_a_verdict(strobo):
    script = frames_of()
    script.frame(10 * MS, gpu_busy_ns=9 * MS)
    script.frame(10 * MS, gpu_busy_ns=2 * MS)

    frames = script.write(strobo).view("frames", "--frames", "1-2")["frames"]
    assert pick(frames, "bound", "cpu_ns") == [("GPU", None), (None, None)]


def test_a_time_stands_for_the_frames_that_it_touches(strobo):
    trace = frames_of(*[10 * MS] * 10).write(strobo)

    def numbers(*options):
        return pick(trace.view("frames", *options)["frames"], "number")

    assert numbers("--time", "520ms-0.535s") == [3, 4]
    assert numbers("--time", f"{525 * MS}-{526 * MS}") == [3]
    assert numbers("--time", "520ms-1s", "--frames", "0-4") == [3, 4]
    assert numbers("--time", "2s-3s") == []
    assert numbers("--offset", "4", "--limit", "3") == [4, 5, 6]
    assert numbers("--offset", "9") == [9, 10]
    assert "1.5s-2s" in refusal(trace, "frames", "--time", "2s-1s")
    assert "its last is 10" in refusal(trace, "frames", "--frames", "11-12")


def test_the_workload_counts_each_queue_and_kind(strobo):
    script = frames_of()
    copies = script.add("queue", device=script.device, kind="copy")
    inner = script.add("device", process=script.process, parent=script.device)
    nested = script.add("queue", device=inner, kind="graphics")
    for delay in (100, 300, 200):
        start = script.frame(10 * MS)
        for offset in (1 * MS, 2 * MS):
            submit = script.submit(start + offset, 2 * MS, delay=delay * US, draws=25)
            script.event("command_buffer", start + offset, 2 * MS, parent=submit, draws=25)
        script.event("copy", start + 3 * MS, 2 * MS, queue=copies)
        script.event("submit", start, 9 * MS, queue=nested)

    view = script.write(strobo).view("workload")
    assert pick(view["queues"], "kind", "submits", "command_buffers", "busy_ns") == [
        ("graphics", 6, 6, 9 * MS),
        ("copy", 3, None, 6 * MS),
    ]
    assert pick(view["queues"], "median_delay_ns") == [200 * US, None]
    assert view["limit"]["gpu_busy_share"] == pytest.approx(0.4)
    assert pick(view["counts"], "kind", "per_frame", "total_ns") == [
        ("submit", 2, 12 * MS),
        ("command_buffer", 2, 12 * MS),
        ("draw", 50, None),
        ("copy", 1, 6 * MS),
    ]


def test_a_run_without_frames_is_cut_at_the_time_asked_for(strobo):
    script = Script()
    for start in (0, 10, 20):
        script.event("dispatch", start * MS, 4 * MS, name="blur")

    work = script.write(strobo).view("workload", "--time", "2ms-12ms")["work"]
    assert (work["dispatches"], work["gpu_busy_ns"], work["gpu_busy_share"]) == (2, 4 * MS, 0.4)


def test_json_gives_the_whole_length_of_a_paged_list(strobo):
    script = Script()
    for _ in range(7):
        script.event("pass", script.frame(MS), MS)
    trace = script.write(strobo)

    for view in ("frames", "events"):
        page = trace.view(view, "--limit", 2, "--offset", 3)
        assert (len(page[view]), page["row_counts"]) == (2, {view: 7})


def test_the_percentiles_of_thousands_of_frames_are_exact(strobo):
    durations = random.Random(3).sample(range(1, 2**34), 5001)
    script = Script()
    for duration in (MS, *durations):
        script.frame(duration)

    durations.sort()
    figures = script.write(strobo).view("summary")["frame_time"]
    assert pick([figures], "median_ns", "p99_ns", "max_ns") == [
        (durations[2500], durations[4950], durations[5000])
    ]


@pytest.mark.parametrize("work_ms, busy_ms", [(4, 16), (10, 40), (13, 43)])
def test_time_that_two_frames_share_on_the_gpu_counts_once(strobo, work_ms, busy_ms):
    script = Script()
    for number in range(6):
        start = script.frame((60 if number == 5 else 10) * MS)
        if 1 <= number <= 4:
            script.event("submit", start, work_ms * MS)

    assert script.write(strobo).view("summary")["limit"]["gpu_busy_share"] == busy_ms / 100
