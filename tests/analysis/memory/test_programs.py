"""Real programs, recorded on lavapipe, whose use of memory is known from their source."""

import signal
from pathlib import Path

from support import drivers
from support.memory import GIB, KIB, MIB, leaks, marked_line, memory
from support.scribe import pick

PROGRAMS = Path(__file__).parent / "programs"
FRAMES = 40


def record(strobo, scene, **more):
    return strobo.record(strobo.program("memory-scenes"), scene, options=["--stacks"], **more)


def test_a_leak_gets_exactly_its_buffers_bytes_and_source_line(strobo):
    report = leaks(record(strobo, "leak"), "--fail", status=1)

    (leak,) = report["growing"]
    assert (leak["kind"], leak["name"]) == ("buffer", "particles #")
    assert (leak["count"], leak["bytes"]) == (FRAMES, FRAMES * 64 * KIB)
    assert (leak["trend"], leak["bytes_per_frame"]) == ("steady", 64 * KIB)
    assert report["undestroyed"] == report["alive_at_end"] == []

    source = PROGRAMS / "scenes.c"
    assert Path(leak["file"]).name == source.name
    assert (leak["function"], leak["line"]) == ("make_unbound", marked_line(source, "create"))
    assert ("render", marked_line(source, "leak")) in pick(report["stacks"], "function", "line")


def test_a_program_that_cleans_up_has_no_leaks(strobo):
    report = leaks(record(strobo, "clean"), "--fail")

    assert report["verdict"]["verdict"] == "not growing"
    assert set(pick(report["totals"], "count")) == {0}


def test_buffers_with_recurring_handles_stay_apart(plain_strobo):
    trace = record(plain_strobo, "clean")

    handles = trace.recording.stdout.split()
    assert len(set(handles)) < len(handles) / 2
    lives = trace.rows("SELECT name, end_ns > start_ns FROM resource WHERE name GLOB 'particles*'")
    assert lives == [(f"particles {frame}", 1) for frame in range(FRAMES)]


def test_memory_that_outlives_its_buffer_is_a_leak_of_its_own(strobo):
    report = leaks(record(strobo, "forget-to-free"))

    expected = ("allocation", FRAMES, FRAMES * 32 * KIB)
    assert pick(report["growing"], "kind", "count", "bytes") == [expected]
    assert "forget_to_free" in pick(report["stacks"], "function")


def test_a_shared_block_shows_its_aliases_gaps_and_ranges(strobo):
    trace = record(strobo, "suballocate")

    (heap,) = memory(trace, "--at", "full")["heaps"]
    assert (heap["allocated_bytes"], heap["bound_bytes"]) == (8 * MIB, 4 * MIB + 64 * KIB)

    resources = memory(trace, "resources", "--at", "full", "--min-size", "1")["resources"]
    assert set(pick(resources, "name", "kind", "offset", "status")) == {
        ("mesh", "buffer", 0, None),
        ("bloom", "buffer", 2 * MIB, "aliased"),
        ("blur", "buffer", 3 * MIB, "aliased"),
        ("survivor", "buffer", 7 * MIB, None),
        ("homeless", "buffer", None, "unbound"),
        ("mip chain", "range", 2 * MIB + 256 * KIB, None),
        ("constants", "range", 6 * MIB, None),
    }

    assert pick(memory(trace, "--at", "drained")["pinned"], "name") == ["survivor"]
    resources = memory(trace, "resources", "--at", "freed", "--min-size", "1")["resources"]
    assert pick(resources, "name", "status") == [("survivor", "orphaned")]
    assert set(pick(leaks(trace)["totals"], "count")) == {0}


def test_sizes_and_offsets_above_4_gib_are_whole(plain_strobo):
    layout = memory(record(plain_strobo, "huge"), "allocations", "--layout")["layout"]

    assert pick(layout, "offset", "size", "name") == [
        (0, 4 * GIB + MIB, None),
        (4 * GIB + MIB, MIB, "far"),
        (4 * GIB + 2 * MIB, GIB - 2 * MIB, None),
    ]


def test_a_sparse_buffer_holds_only_its_bound_pages(plain_strobo):
    trace = record(plain_strobo, "sparse", env=drivers.lavapipe("current"))

    def bound(point):
        layout = memory(trace, "allocations", "--layout", "--at", point)["layout"]
        return pick([part for part in layout if part["resource"]], "offset", "size")

    assert bound("both") == [(0, 2 * MIB), (3 * MIB, MIB)]
    assert bound("trimmed") == [(0, MIB), (3 * MIB, MIB)]
    assert pick(memory(trace, "--at", "both")["heaps"], "resources") == [1]


def test_a_buffer_left_to_its_device_is_undestroyed_under_its_last_name(strobo):
    report = leaks(record(strobo, "rename-and-leave"))

    assert pick(report["undestroyed"], "name", "bytes") == [("terrain", 8 * KIB)]
    assert report["alive_at_end"] == []


def test_a_name_set_just_before_a_kill_arrives_and_its_buffer_is_merely_alive(strobo):
    trace = record(strobo, "rename-and-die", status=128 + signal.SIGKILL)
    report = leaks(trace, "--kind", "buffer")

    assert pick(report["alive_at_end"], "name", "function") == [("terrain", "buffer_create_in")]
    assert report["undestroyed"] == []


def test_a_direct3d_12_leak_has_its_name_and_the_line_outside_vkd3d(plain_strobo):
    trace = plain_strobo.record(plain_strobo.program("memory-d3d12"), options=["--stacks"])
    report = leaks(trace, "--fail", status=1)

    (leak,) = report["growing"]
    assert (leak["name"], leak["count"], leak["bytes"]) == ("particles", 20, 20 * 64 * KIB)
    assert (leak["function"], Path(leak["file"]).name) == ("make_buffer", "d3d12.c")

    frames = report["stacks"]
    assert frames[0]["internal"] and "libvkd3d" in frames[0]["module"]
    assert frames[-1]["line"] == marked_line(PROGRAMS / "d3d12.c", "leak")


def test_two_recordings_compare_by_name_and_stack(plain_strobo):
    clean, leaky = record(plain_strobo, "clean"), record(plain_strobo, "leak")
    changes = leaks(leaky, "--base", clean.path, "--at", "frame:9")["changes"]

    grown = [change for change in changes if change["name"] == "particles #"]
    assert pick(grown, "count_change", "bytes_change") == [(10, 640 * KIB)]
