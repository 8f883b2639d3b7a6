"""The mock driver's display misses one refresh, before the fourth of twelve presents."""

import pytest

from support.vulkan import play_on_mock

PERIOD = 8_000_000


@pytest.mark.parametrize(
    "scene", ["presents", "timed-presents"], ids=["we ask", "the program asks"]
)
def test_the_driver_s_times_replace_the_estimate_of_vsyncs(strobo, scene):
    trace = play_on_mock(strobo, scene, options=(), REFRESH_NS=PERIOD).trace
    shown = trace.rows(
        "SELECT number, time_ns FROM presentation JOIN frame ON frame.id = frame ORDER BY time_ns"
    )
    first = shown[0][1]
    assert shown == [(n, first + (n + (n >= 3)) * PERIOD) for n in range(12)]
    assert trace.recording.stdout.count("told of") == (12 if "timed" in scene else 0)

    view = trace.view("vsync", "--missed")
    display = view["display"]
    assert (display["source"], display["estimated"]) == ("driver", False)
    assert (display["refresh_hz"], display["vsyncs"], display["missed"]) == (125, 13, 1)
    assert [(row["time_ns"], row["frame_number"]) for row in view["vsyncs"]] == [
        (first + 3 * PERIOD, 3)
    ]
    assert trace.view("vsync", "--refresh", 60)["display"]["estimated"]


def test_a_driver_without_display_timing_is_asked_for_none(strobo):
    trace = play_on_mock(strobo, "presents", options=()).trace
    assert trace.value("SELECT count(*) FROM presentation") == 0
