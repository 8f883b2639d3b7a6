"""Passes of every form, at each level of detail, on lavapipe with validation beneath."""

import pytest

from support import drivers
from support.noise import check_costs_of_1_2_4_8
from support.vulkan import DRAWS, check_apart, lines, play


def test_draws_are_ranked_by_their_true_cost(validated_strobo):
    """These draws are short enough to often escape other work on the machine."""
    bands = (validated_strobo.program("vulkan-bands"), 512, 16, 150)

    def cheapest_draws():
        draws = validated_strobo.record(*bands, options=DRAWS).rows(
            "SELECT label, duration_ns FROM event WHERE kind = 'draw' ORDER BY start_ns"
        )
        assert [label for label, _ in draws] == ["x1", "x2", "x4", "x8"] * 150
        return [min(time for _, time in draws[band::4]) for band in range(4)]

    check_costs_of_1_2_4_8(cheapest_draws)


def test_detail_frames_lists_only_submissions(validated_strobo):
    played = play(validated_strobo, "mixed", options=("--detail", "frames"))

    assert played.outline() == ["submit", "  command_buffer main"]
    assert played.submits[0].draws == 4


def test_the_default_detail_times_passes_and_counts_their_draws(validated_strobo):
    played = play(validated_strobo, "mixed", options=())

    assert played.outline() == lines(
        """
        submit
          command_buffer main
            label world
              pass 32x32 colour
            barrier vkCmdPipelineBarrier
            dispatch vkCmdDispatch
            pass 32x32 colour
        """
    )
    passes = [(each.label, each.draws, each.pipeline_name) for each in played.events("pass")]
    assert passes == [("world", 2, "paint"), (None, 2, None)]
    assert played.events("dispatch")[0].pipeline_name == "count"


def test_detail_draws_lists_every_draw_with_its_label_and_pipeline(validated_strobo):
    played = play(validated_strobo, "mixed")

    assert played.outline() == lines(
        """
        submit
          command_buffer main
            label world
              pass 32x32 colour
                draw vkCmdDraw
                draw vkCmdDraw
            barrier vkCmdPipelineBarrier
            dispatch vkCmdDispatch
            pass 32x32 colour
              draw vkCmdDraw
              label overlay
                draw vkCmdDraw
        """
    )
    draws = played.events("draw")
    assert [draw.label for draw in draws] == ["world", "world", None, "overlay"]
    assert [draw.pipeline_name for draw in draws] == ["paint", "paint", "paint", "other"]
    assert all(draw.estimated for draw in draws)
    check_apart(draws)


def test_a_pass_may_need_several_query_pools(validated_strobo):
    draws = play(validated_strobo, "many-draws").events("draw")

    assert len(draws) == 1200
    check_apart(draws)


def test_subpasses_stay_one_pass_under_its_given_name(validated_strobo):
    played = play(validated_strobo, "subpasses")

    one_run = """
        submit
          command_buffer
            pass deferred
              draw vkCmdDraw
              draw vkCmdDraw
        """
    assert played.outline() == lines(one_run) * 2
    assert [draw.pipeline_name for draw in played.events("draw")] == ["geometry", "light"] * 2


def test_draws_in_secondaries_are_listed_under_their_pass(validated_strobo):
    (only,) = play(validated_strobo, "secondaries").events("pass")

    assert [child.kind for child in only.children] == ["draw", "draw"]
    check_apart(only.children)


def test_draws_in_secondaries_are_counted_at_the_default_detail(validated_strobo):
    (only,) = play(validated_strobo, "secondaries", options=()).events("pass")

    assert (only.draws, only.pipeline_name, only.children) == (2, "paint", [])


def test_a_pass_suspended_across_command_buffers_is_one_pass(validated_strobo):
    (only,) = play(validated_strobo, "suspended").events("pass")

    assert only.draws == len(only.children) == 3
    check_apart(only.children)


def test_multiview_draws_are_timed(validated_strobo):
    draws = play(validated_strobo, "multiview").events("draw")

    assert [draw.pipeline_name for draw in draws] == ["stereo"] * 3
    check_apart(draws)


@pytest.mark.parametrize("driver", ["debian", "current"])
@pytest.mark.parametrize("detail, frames", [("passes", 20), ("draws", 4)])
def test_no_stamp_makes_lavapipe_free_a_fence_that_it_still_holds(
    plain_strobo, driver, detail, frames
):
    env = {
        **drivers.lavapipe(driver),
        "LD_PRELOAD": str(plain_strobo.library("libgl-dawdler.so")),
        "DAWDLER_WAKES_SLOWLY": "1",
    }
    demo = (plain_strobo.path.with_name("strobo-demo"), "--size", "16x16", "--frames", frames)
    trace = plain_strobo.record(*demo, options=("--detail", detail), env=env)

    assert trace.value("SELECT count(gpu_busy_ns) FROM frame") == frames
