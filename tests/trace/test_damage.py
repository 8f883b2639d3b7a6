"""Cut, damaged and foreign files, as a user meets them."""

import random
import re

import pytest

from support.live import count_so_far, live_recording, wait_until
from support.vulkan import play_on_mock

EVENTS = "SELECT id, kind, start_ns, duration_ns FROM event"


def save(strobo, content):
    trace = strobo.open(strobo.directory / "altered.strobo")
    trace.path.write_bytes(content)
    return trace


def test_a_cut_file_gives_what_came_before_the_cut_and_a_warning(strobo):
    with live_recording(strobo) as live:
        live.run_frames(5)
        wait_until(lambda: count_so_far(live.trace, "frame") == 5)
        size = live.trace.path.stat().st_size
        live.run_frames(5)
        live.finish()
    cut = save(strobo, live.trace.path.read_bytes()[: size + 40])

    assert count_so_far(cut, "frame") == 5
    assert "cut short" in strobo.run("report", cut.path).stderr


def test_damage_to_any_chunk_is_reported_and_changes_no_value(strobo):
    whole = play_on_mock(strobo, "mixed").trace
    content, events = whole.path.read_bytes(), whole.rows(EVENTS)
    schema, *chunks, index = [match.start() for match in re.finditer(b"SCHK", content)]
    survivors = []

    for chunk in random.Random(1).sample(chunks, 8):
        altered = bytearray(content)
        altered[chunk + 95] ^= 0xFF
        trace = save(strobo, altered)

        assert "damaged in 1 place" in strobo.run("report", trace.path).stderr
        survivors.append(set(trace.rows(EVENTS)))
        assert survivors[-1] <= set(events)
    assert set(events) in survivors


def test_no_cut_makes_the_report_crash(strobo):
    content = play_on_mock(strobo, "presents").trace.path.read_bytes()

    for size in range(1, len(content), len(content) // 15):
        result = strobo.run("report", save(strobo, content[:size]).path, status=None)
        assert result.returncode in (0, 2) and result.stderr.startswith("strobo: "), result


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"", "empty"),
        (b"Dear diary,\n" * 20, "not a"),
        (random.Random(1).randbytes(4096), "not a"),
        (b"\x89STROBO\n" + (99).to_bytes(8, "little"), "format 99"),
    ],
    ids=["empty", "text", "noise", "newer"],
)
def test_a_file_that_is_no_trace_gives_status_2_and_the_cause(strobo, content, cause):
    path = save(strobo, content).path

    for command in (("report", path), ("query", path, "SELECT 1")):
        result = strobo.run(*command, status=2)
        assert result.stdout == ""
        assert path.name in result.stderr and cause in result.stderr


@pytest.mark.parametrize("path, cause", [("absent", "No such file"), (".", "not a regular file")])
def test_a_path_that_is_no_file_gives_status_2_and_the_cause(strobo, path, cause):
    assert cause in strobo.run("report", path, status=2).stderr
