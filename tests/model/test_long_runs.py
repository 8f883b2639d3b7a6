"""Runs with so many frames that a second thread reads a part of them."""

import pytest

from support import tracefile
from support.scribe import MS, Script

FRAMES = 280_000  # more than two segments
HITCHES = [70_000, 270_000]


@pytest.fixture(scope="module")
def script():
    """Each frame has 12 ms of GPU work, which reaches 2 ms into the present of its last 5 ms."""
    script = Script()
    for number in range(FRAMES):
        duration = 50 * MS if number in HITCHES else 15 * MS
        start = script.frame(duration)
        script.event("submit", start + duration - 15 * MS, 12 * MS)
        script.call("present", start + duration - 5 * MS, 5 * MS)
    return script


def damage_last_chunk_of(trace, table):
    """Returns how many rows it had."""
    content = bytearray(trace.path.read_bytes())
    schema, *chunks = tracefile.chunks_of(bytes(content))
    names = [line.split()[0] for line in schema.payload().decode().splitlines()]
    own = [each for each in chunks if each.type == tracefile.ROWS and names[each.table] == table]
    content[own[-1].offset + tracefile.CHUNK_HEADER_SIZE + 5] ^= 0xFF
    trace.path.write_bytes(content)
    return own[-1].count


def test_every_frame_and_call_counts(strobo, script):
    trace = script.write(strobo)
    summary = trace.view()

    assert summary["frame_time"]["frames"] == FRAMES - 1
    assert summary["limit"]["gpu_ns"] == 12 * MS
    assert summary["limit"]["presentation_ns"] == 3 * MS
    assert sorted(row["frame_number"] for row in trace.view("hitches")["hitches"]) == HITCHES


def test_damage_among_the_late_frames_is_reported_and_costs_only_its_chunk(strobo, script):
    trace = script.write(strobo)
    lost = damage_last_chunk_of(trace, "frame")

    assert "damaged in 1 place" in strobo.run("report", trace.path).stderr
    assert trace.view()["frame_time"]["frames"] == FRAMES - 1 - lost


def test_damage_among_the_calls_is_reported(strobo, script):
    trace = script.write(strobo)
    trace.path.write_bytes(tracefile.without_digests(trace.path.read_bytes()))
    damage_last_chunk_of(trace, "call")

    assert "damaged in 1 place" in strobo.run("report", trace.path).stderr
