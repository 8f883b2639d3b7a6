"""Frames of programs that present through KMS. kms.c says what each scenario does."""

import pytest

TIMED_FRAMES = """
    SELECT number, source, frame.draws, count(event.duration_ns) FROM frame
    JOIN event ON event.frame = frame.id AND event.kind = 'pass' GROUP BY frame.id"""


@pytest.mark.parametrize(
    "scenario, source",
    [
        ("page-flips", "page_flip"),
        ("mode-sets", "page_flip"),
        ("atomic-commits", "page_flip"),
        ("swaps-and-flips", "present"),
    ],
)
def test_each_picture_that_is_shown_is_one_frame(strobo, scenario, source):
    trace = strobo.record(strobo.program("gl-kms"), scenario)
    alone = strobo.execute(
        strobo.program("gl-kms"), scenario, env={"LSAN_OPTIONS": "detect_leaks=0"}
    )

    assert trace.rows(TIMED_FRAMES) == [(number, source, 2, 1) for number in range(6)]
    assert trace.value("SELECT count(*) FROM frame") == 6
    assert trace.recording.stdout == alone.stdout


def test_each_display_counts_its_own_frames(strobo):
    trace = strobo.record(strobo.program("gl-kms"), "two-displays")

    assert trace.column("SELECT count(*) FROM frame GROUP BY surface") == [6, 6]


def test_a_search_by_name_finds_no_libdrm_where_there_is_none(plain_strobo):
    script = "import ctypes; print(hasattr(ctypes.CDLL(None), 'drmModePageFlip'))"

    assert plain_strobo.record("/usr/bin/python3", "-c", script).recording.stdout == "False\n"
