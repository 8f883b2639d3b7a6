"""Labels and object names, through VK_EXT_debug_utils and VK_EXT_debug_marker."""

from support.vulkan import lines, play


def test_a_label_may_span_submissions(validated_strobo):
    assert play(validated_strobo, "spanning-labels", options=()).outline() == lines(
        """
        submit
          command_buffer first
            label outer
              label inner
                dispatch vkCmdDispatch
        submit
          command_buffer second
            label outer
              dispatch vkCmdDispatch
              barrier vkCmdPipelineBarrier
            dispatch vkCmdDispatch
        """
    )


def test_a_queue_label_covers_what_is_submitted_inside_it(validated_strobo):
    played = play(validated_strobo, "queue-labels", options=())

    assert [event.label for event in played.events("dispatch")] == ["loading", None]
    assert [event.name for event in played.events("label")] == ["loading"]


def test_labels_nested_a_hundred_deep_still_all_close(validated_strobo):
    played = play(validated_strobo, "deep-labels", options=())

    assert [event.label for event in played.events("dispatch")] == ["deep", None]


def test_the_last_name_wins_and_an_empty_one_clears(validated_strobo):
    trace = play(validated_strobo, "renamed").trace

    assert trace.column("SELECT name FROM pipeline ORDER BY id") == ["terrain", None]


def test_debug_markers_work_where_the_driver_lacks_them(strobo):
    played = play(strobo, "markers", runs_alone=False)

    assert played.outline() == lines(
        """
        submit
          command_buffer
            label marked
              dispatch vkCmdDispatch
            label point
        """
    )
    assert played.events("dispatch")[0].pipeline_name == "marked pipeline"


def test_debug_markers_leave_validation_silent(validated_strobo):
    played = play(validated_strobo, "markers", runs_alone=False)

    assert played.events("dispatch")[0].label == "marked"
