"""Each execution of a command buffer has its own events, on one clock with the CPU's calls."""

from collections import Counter

import pytest

from support import drivers
from support.vulkan import check_apart, end_of, lines, play


@pytest.mark.parametrize("scene", ["resubmitted", "simultaneous", "repeated-in-batch"])
def test_each_run_of_one_recording_has_times_of_its_own(validated_strobo, scene):
    dispatches = play(validated_strobo, scene).events("dispatch")

    assert len(dispatches) == 3
    check_apart(dispatches)


def test_a_repeated_secondary_is_untimed_and_said_to_be(validated_strobo):
    played = play(validated_strobo, "repeated-secondary", timed=False)

    assert played.durations("dispatch") == [None] * 3
    assert played.durations("command_buffer")[0] > 0
    assert played.trace.view()["losses"] == [{"what": "untimed GPU events", "count": 6}]


def test_both_forms_of_submit_give_an_event_for_each_batch(validated_strobo):
    played = play(validated_strobo, "batches", options=("--detail", "frames"))

    one_call = """
        submit
          command_buffer a
          command_buffer b
        submit
          command_buffer c
        """
    assert played.outline() == lines(one_call) * 2
    calls = [submit.call_name for submit in played.submits]
    assert calls == ["vkQueueSubmit"] * 2 + ["vkQueueSubmit2"] * 2


def test_work_lies_between_its_submit_and_the_wait_for_it(validated_strobo):
    played = play(validated_strobo, "five-dispatches", options=())
    waits = played.trace.rows(
        "SELECT start_ns, duration_ns FROM call WHERE name = 'vkWaitForFences'"
    )

    assert len(played.events("dispatch")) == 5
    for submit in played.submits:
        start, duration = min(wait for wait in waits if wait[0] > submit.call_start_ns)
        assert submit.call_start_ns <= submit.start_ns < end_of(submit) <= start + duration


def test_a_run_without_frames_is_summarised_as_a_whole(validated_strobo):
    trace = play(validated_strobo, "five-dispatches", options=()).trace
    summary = trace.view()

    assert trace.value("SELECT count(*) FROM frame") == 0
    assert (summary["work"]["dispatches"], summary["work"]["submits"]) == (5, 7)
    assert summary["run"]["lost"] == "nothing"
    assert summary["overhead"]["video_memory_bytes"] > 0


def test_a_pipeline_leads_to_the_call_that_compiled_it(validated_strobo):
    trace = play(validated_strobo, "five-dispatches", options=()).trace

    assert (
        trace.rows(
            """SELECT pipeline.name, call.name, call.kind, call.duration_ns > 0
           FROM pipeline JOIN call ON call.id = pipeline.call ORDER BY call.start_ns"""
        )
        == [
            ("paint", "vkCreateGraphicsPipelines", "compile", 1),
            ("count", "vkCreateComputePipelines", "compile", 1),
        ]
    )


def test_waiting_before_the_signal_does_not_deadlock(validated_strobo):
    played = play(validated_strobo, "wait-before-signal", timeout=30)
    dispatches = played.events("dispatch")

    assert len(dispatches) == 3
    assert dispatches[0].start_ns > dispatches[-1].call_start_ns
    assert played.trace.column("SELECT kind FROM call WHERE name = 'vkWaitSemaphores'") == ["wait"]


def test_a_timeline_semaphore_may_go_as_soon_as_its_fence_has_signalled(plain_strobo):
    env = {**drivers.lavapipe("debian"), "MALLOC_PERTURB_": "55"}
    played = play(plain_strobo, "brief-timelines", runs_alone=False, env=env, timeout=60)

    assert len(played.events("dispatch")) == 20


def test_work_leads_to_the_thread_that_submitted_it(validated_strobo):
    threads = play(validated_strobo, "threads").trace.rows(
        """SELECT thread.name, count(*) FROM event JOIN call ON call.id = event.call
           JOIN thread ON thread.id = call.thread WHERE event.kind = 'dispatch' GROUP BY tid"""
    )

    assert threads == [("submitter", 10)] * 4


def test_two_devices_keep_their_work_apart(validated_strobo):
    played = play(validated_strobo, "two-devices")
    device_of = dict(played.trace.rows("SELECT id, device FROM queue"))

    dispatches = Counter(device_of[event.queue] for event in played.events("dispatch"))
    assert [dispatches[device] for device in sorted(dispatches)] == [3, 2]
