"""VK_KHR_performance_query, on the mock driver, which checks the rules of its use."""

import json

import pytest

from support.scribe import pick
from support.vulkan import mock_driver, play_on_mock

US = 1000
VULKAN = ("--counters", "vulkan")


def play(strobo, *scene, options=VULKAN, performance=1, **more):
    return play_on_mock(strobo, *scene, options=options, performance=performance, **more)


def counted(played):
    """Without the pass that opens the stage, which takes no time."""
    sql = "SELECT time_ns, duration_ns FROM counter WHERE name = 'Busy time' AND value > 0"
    return sorted(played.trace.rows(sql))


def notices(played):
    return " ".join(played.trace.column("SELECT message FROM notice"))


@pytest.mark.parametrize("detail", ["passes", "draws"])
def test_each_pass_and_dispatch_has_its_counts(strobo, detail):
    played = play(strobo, "mixed", options=(*VULKAN, "--detail", detail))
    work = played.events("pass") + played.events("dispatch")
    found = {row["name"]: row for row in played.trace.view("counters")["counters"]}

    assert counted(played) == sorted((event.start_ns, event.duration_ns) for event in work)
    assert {name: (row["unit"], row["total"]) for name, row in found.items()} == {
        "Busy time": ("ns/s", pytest.approx(1030 * US)),
        "L2 cache hit ratio": ("%", None),
        "Rays traced": ("/s", pytest.approx(1030)),
        "VRAM read size": ("bytes/s", pytest.approx(2060 * US)),
    }
    assert found["L2 cache hit ratio"]["mean"] == 75
    assert played.log[-1] == "host unlock"


def test_the_user_picks_counters_by_parts_of_their_names(strobo):
    played = play(strobo, "mixed", options=("--counters", "vulkan:WRITE,vulkan:vram,vulkan:whole"))

    assert pick(played.trace.view("counters")["counters"], "name", "total") == [
        ("VRAM write size", pytest.approx(515 * US))
    ]


def test_every_frame_of_a_buffer_that_is_recorded_anew_is_counted(strobo):
    env = mock_driver(strobo, performance=1)
    trace = strobo.record(strobo.program("vulkan-bands"), 1, 16, 20, options=VULKAN, env=env)
    frames = trace.view("counters", "--per-frame", "--counter", "Rays traced")["frames"]

    assert "violation" not in trace.recording.stdout
    assert pick(frames, "total") == pytest.approx([1000] * 20)
    assert trace.column("SELECT DISTINCT disturbed FROM frame") == [1]


def test_every_run_of_one_recording_is_counted(strobo):
    played = play(strobo, "resubmitted")
    work = played.events("pass") + played.events("dispatch")

    assert len(work) > 2
    assert counted(played) == sorted((event.start_ns, event.duration_ns) for event in work)


@pytest.mark.parametrize(
    "scene, durations",
    [("secondaries", []), ("suspended inline", []), ("subpasses", []), ("multiview", [300 * US])],
)
def test_no_query_spans_a_secondary_or_a_suspension(strobo, scene, durations):
    played = play(strobo, *scene.split())

    assert [duration for _, duration in counted(played)] == durations


@pytest.mark.parametrize(
    "scene, settings, reason",
    [
        ("mixed", {"performance": 0}, "offers no performance queries"),
        ("mixed", {"performance": 2}, "another profiler's"),
        ("mixed", {"options": ("--counters", "vulkan:nothing")}, "no performance counter that"),
        ("simultaneous", {}, "simultaneous use"),
    ],
)
def test_what_cannot_be_counted_is_explained(strobo, scene, settings, reason):
    played = play(strobo, scene, **settings)

    assert reason in notices(played)
    assert counted(played) == []


def test_nothing_is_asked_of_the_driver_by_default(strobo):
    played = play(strobo, "mixed", options=())

    assert [line for line in played.log if "count" in line or "lock" in line] == []


@pytest.mark.parametrize("offered", [0, 1])
def test_the_doctor_lists_them_or_names_the_privilege(strobo, offered):
    output = strobo.run("doctor", "--format", "json", env=mock_driver(strobo, performance=offered))
    checks = json.loads(output.stdout)["checks"]
    (check,) = [check for check in checks if check["ability"] == "performance queries"]

    if offered:
        assert "Rays traced, VRAM read size" in check["detail"]
    else:
        assert "perf_stream_paranoid" in check["advice"]
