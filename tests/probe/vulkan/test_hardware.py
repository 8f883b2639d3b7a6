"""What hardware does and lavapipe cannot, on a mock driver whose work takes known times."""

import re

import pytest

from support.live import count_so_far, live_recording, wait_until
from support.vulkan import DRAWS, Played, check_times, end_of, mock_driver, play_on_mock

MICROSECOND = 1000
BANDS = [100_000, 200_000, 300_000, 400_000]


def commands_on(played, family):
    return [line.split()[1] for line in played.log if line.startswith(f"{family} ")]


def test_times_are_exactly_what_the_work_took(strobo):
    played = play_on_mock(strobo, "mixed")

    assert played.durations("draw") == BANDS
    assert played.durations("pass") == [300_000, 700_000]
    assert played.durations("label") == [300_000, 400_000]
    assert played.durations("dispatch") == [30_000]
    assert played.durations("submit") == [1_030_000]


@pytest.mark.parametrize("period", [0.25, 52.083, 1000])
def test_ticks_are_scaled_by_the_period(strobo, period):
    played = play_on_mock(strobo, "mixed", period=period)

    assert played.durations("draw") == pytest.approx(BANDS, abs=period + 1)


def test_a_counter_that_wraps_many_times_gives_true_durations(strobo):
    # It wraps every 4.2 ms, and the frames keep the GPU busy for 40 ms.
    env = mock_driver(strobo, valid_bits=22)
    bands = strobo.program("vulkan-bands")
    trace = strobo.record(bands, 1, 16, 40, options=DRAWS, env=env)
    played = Played(trace)

    assert played.durations("draw") == BANDS * 40
    check_times(played)


def test_a_transfer_only_queue_is_timed_without_commands_that_it_lacks(strobo):
    played = play_on_mock(strobo, "every-family", options=())
    kinds = dict(played.trace.rows("SELECT id, kind FROM queue"))

    copies = [(kinds[copy.queue], copy.duration_ns) for copy in played.events("copy")]
    assert sorted(copies) == [
        (kind, 1000 * MICROSECOND) for kind in ("compute", "copy", "graphics") for _ in range(3)
    ]
    assert len({copy.start_ns for copy in played.events("copy")}) == 9
    assert set(commands_on(played, family=2)) == {"timestamp", "copy"}


def test_simultaneous_use_on_a_transfer_only_queue_is_untimed(strobo):
    played = play_on_mock(strobo, "every-family", "simultaneous", timed=False)

    assert played.durations("copy") == [1000 * MICROSECOND] * 6 + [None] * 3
    assert set(commands_on(played, family=2)) == {"copy"}


def test_presenting_on_a_transfer_only_queue_counts_frames(strobo):
    played = play_on_mock(strobo, "presents", options=())

    assert commands_on(played, family=2) == ["present"] * 12
    assert played.durations("pass") == [300_000] * 12
    assert played.trace.value("SELECT count(*) FROM frame") == 12


@pytest.mark.parametrize("contents", ["inline", "secondaries"])
@pytest.mark.parametrize("detail", ["frames", "passes", "draws"])
def test_nothing_of_ours_comes_between_the_parts_of_a_suspended_pass(strobo, contents, detail):
    played = play_on_mock(strobo, "suspended", contents, options=("--detail", detail), timed=False)
    commands = commands_on(played, family=0)

    before_resuming = [commands[at - 1] for at, name in enumerate(commands) if name == "resume"]
    assert before_resuming == ["end", "end"]
    assert played.durations("submit") == [600_000]
    assert played.durations("pass") == ([] if detail == "frames" else [600_000])


def test_a_multiview_stamp_reserves_a_query_a_view_and_reads_only_the_first(strobo):
    assert play_on_mock(strobo, "multiview").durations("draw") == BANDS[:3]


def test_a_subpass_that_takes_only_secondaries_gets_no_stamp_of_its_own(strobo):
    played = play_on_mock(strobo, "subpasses")

    assert played.durations("draw") == BANDS[:2] * 2
    assert played.durations("pass") == [300_000] * 2


def test_vague_calibration_is_retried_only_a_few_times_and_recorded(strobo):
    with live_recording(strobo, env=mock_driver(strobo, calibration=2)) as live:
        wait_until(lambda: count_so_far(live.trace, "calibration") >= 2)
        output, _ = live.finish()

    first, *later = live.trace.column("SELECT uncertainty_ns FROM calibration ORDER BY time_ns")
    assert (first, set(later)) == (1, {5_000_000})
    assert len(later) < output.count("mock host calibrate") <= 1 + 5 * len(later)


def test_without_calibration_durations_are_exact_and_the_report_says_what_is_not(strobo):
    played = play_on_mock(strobo, "five-dispatches", calibration=0)
    finished = played.trace.value("SELECT end_ns FROM device")

    assert played.durations("dispatch") == [10_000, 20_000, 30_000, 40_000, 50_000]
    assert end_of(played.submits[-1]) < finished
    assert "no calibrated timestamps" in played.trace.text()


def test_a_driver_without_timestamps_gives_counts_and_no_times(strobo):
    played = play_on_mock(strobo, "mixed", timed=False, valid_bits=0)

    assert "timestamp" not in commands_on(played, family=0)
    assert played.durations("draw") == [None] * 4
    assert "no usable timestamps" in played.trace.text()


def test_the_program_goes_on_when_there_is_no_room_for_queries(strobo):
    played = play_on_mock(strobo, "mixed", timed=False, no_queries=1)

    assert played.durations("draw") == [None] * 4
    assert [loss["what"] for loss in played.trace.view()["losses"]] == ["untimed GPU events"]


def test_members_that_vulkan_ignores_are_not_read(strobo):
    played = play_on_mock(strobo, "ignored-members")

    assert played.trace.value("SELECT count(*) FROM pipeline") == 2 + 3
    assert played.durations("dispatch") == [10_000]


def test_a_reused_handle_is_a_new_object(strobo):
    played = play_on_mock(strobo, "short-lives")
    handles = re.findall(r"^pipeline (\w+)", played.trace.recording.stdout, re.MULTILINE)
    draws = played.events("draw")

    assert len(set(handles)) < len(handles) == 3
    assert len({draw.pipeline for draw in draws}) == 3
    assert [draw.pipeline_name for draw in draws] == ["first", None, "third"]
    assert [each.name for each in played.events("command_buffer")] == ["first", None, "third"]


def test_a_pipelines_hash_comes_from_its_content(strobo):
    trace = play_on_mock(strobo, "short-lives").trace
    paint, count, *copies_of_paint = trace.column("SELECT hash FROM pipeline ORDER BY id")

    assert copies_of_paint == [paint] * 3
    assert count != paint


def test_a_lost_device_keeps_what_was_complete_and_the_report_says_so(strobo):
    played = play_on_mock(strobo, "five-dispatches", timed=False, status=1, lose_at=4)

    assert played.durations("dispatch") == [10_000, 20_000, 30_000, None]
    ending = played.trace.view()["run"]["ending"]
    assert "device lost" in ending and "status 1" in ending
