"""The counters that any recording has, against what the program is known to do."""

import statistics

import pytest

from support import drivers
from support.noise import may_be_disturbed
from support.scribe import pick
from support.vulkan import mock_driver

MS = 1_000_000
MIB = 1 << 20


def record_bands(strobo, frames, *options):
    program = (strobo.program("vulkan-bands"), 1, 16, frames)
    return strobo.record(*program, options=options, env=mock_driver(strobo))


@may_be_disturbed
def test_a_process_has_its_cpu_time_and_memory(strobo):
    trace = strobo.record(strobo.program("counter-subject"), options=("--counter-rate", 100))
    rows = trace.view("counters", "--per-frame")["frames"]
    means = {(row["name"], row["frame_number"]): row["mean"] for row in rows}
    work_ns = trace.value("SELECT duration_ns FROM frame WHERE number = 1")
    most = dict(trace.rows("SELECT name, max(value) FROM counter GROUP BY name"))

    assert means["process_cpu", 1] / 100 * work_ns == pytest.approx(300 * MS, rel=0.3)
    assert means["process_cpu", 2] < means["process_cpu", 1] / 2
    assert means["process_rss", 2] - means["process_rss", 0] > 50 * MIB
    assert (means["gpu_memory", 1], most["gpu_memory"]) == (8 * MIB, 8 * MIB)
    assert trace.column("SELECT value FROM counter WHERE name = 'gpu_memory'")[-1] == 0
    assert most["memory_budget"] == trace.value("SELECT size FROM heap")


@pytest.mark.parametrize("rate", [10, 1000])
def test_gpu_busy_adds_up_to_the_work_and_leaves_no_gap(strobo, rate):
    trace = record_bands(strobo, 300, "--counter-rate", rate)
    samples = trace.rows("SELECT time_ns, duration_ns, value FROM counter WHERE name = 'gpu_busy'")
    ends = [start + duration for start, duration, _ in samples]

    assert sum(duration * value / 100 for _, duration, value in samples) == pytest.approx(300 * MS)
    assert ends[:-1] == [start for start, _, _ in samples[1:]]
    assert {duration % (10**9 // rate) for _, duration, _ in samples[:-1]} == {0}
    assert trace.column("SELECT DISTINCT value FROM counter WHERE name = 'draws'") == [4]


def test_pipeline_statistics_and_the_drivers_budget_become_counters(plain_strobo):
    options = ("--detail", "draws", "--capture", "statistics", "--frames", "2-4")
    program = (plain_strobo.program("vulkan-bands"), 1, 16, 7)
    trace = plain_strobo.record(*program, options=options, env=drivers.lavapipe("current"))
    view = trace.view("counters", "--per-frame", "--counter", "fragment shader invocations")
    totals = {row["frame_number"]: row["total"] for row in view["frames"] if row["total"]}

    assert totals == pytest.approx({2: 16 * 16, 3: 16 * 16, 4: 16 * 16})
    budgets = trace.column("SELECT value FROM counter WHERE name = 'memory_usage'")
    assert budgets and set(budgets) <= set(trace.column("SELECT usage FROM budget"))


@pytest.mark.parametrize(
    "sources, names",
    [
        ("none", []),
        ("process", ["process_cpu", "process_rss"]),
        ("own", ["draws", "gpu_busy", "gpu_memory", "memory_budget"]),
    ],
)
def test_only_the_chosen_sources_are_sampled(strobo, sources, names):
    trace = record_bands(strobo, 300, "--counters", sources, "--counter-rate", 100)

    assert pick(trace.view("counters")["counters"], "name") == names


def test_the_rate_sets_how_far_apart_samples_are(plain_strobo):
    trace = record_bands(plain_strobo, 500, "--counter-rate", 5)
    gaps = trace.column("SELECT duration_ns FROM counter WHERE name = 'process_cpu'")

    assert gaps and statistics.mean(gaps) >= 100 * MS


@pytest.mark.parametrize(
    "options, message",
    [
        (("--counters", "default,nvidia"), "nvml"),
        (("--counters", "drm:gfx"), "cupti or vulkan"),
        (("--counters", "cupti:"), "cupti or vulkan"),
        (("--counter-rate", "0"), "1 to 1000 "),
    ],
)
def test_wrong_options_are_explained(strobo, options, message):
    assert message in strobo.run("record", *options, "--", "true", status=2).stderr
