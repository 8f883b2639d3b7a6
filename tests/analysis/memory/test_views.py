"""The topics of `strobo memory`, on traces that are spelled out."""

import random

import pytest

from support.harness import sample
from support.memory import FRAME_NS, HEAP, KIB, MIB, MemoryScript, during, leaks, memory
from support.scribe import pick


@pytest.fixture
def game(strobo):
    script = MemoryScript(10, heap_size=100 * MIB)
    block = script.allocation(16 * MIB, 1)
    script.resource("Terrain", 4 * MIB, 2, at=(block, 0), kind="image")
    script.resource("mesh", 2 * MIB, during(1), during(7), at=(block, 8 * MIB))
    script.resource("back buffer", MIB, 3, kind="image", implicit=1, estimated=1)
    script.resource("shading", None, 4, kind="pipeline")

    staging = script.allocation(64 * MIB, during(4), during(4, 0.9))
    script.resource("upload", 60 * MIB, during(4, 0.6), during(4, 0.8), at=(staging, 0))
    script.row("snapshot", name="loaded", time_ns=during(2))
    script.row("snapshot", name="peak", time_ns=during(8))
    script.row("memory_event", object=HEAP, time_ns=during(5), action="failed", size=99 * MIB)
    return script.write(strobo)


def test_each_form_of_point_finds_its_moment(game):
    expected = {
        "start": 0,
        "end": 10 * FRAME_NS,
        "peak": during(4, 0.6),
        "frame:3": 4 * FRAME_NS,
        "0.025s": during(2),
        "loaded": during(2),
        "snapshot:peak": during(8),
    }
    assert {text: memory(game, "--at", text)["point"]["time_ns"] for text in expected} == expected


@pytest.mark.parametrize(
    "arguments, complaint",
    [
        (["--at", "frame:10"], "its last is 9"),
        (["--at", "frame:1", "--frames", "3-5"], "not among those chosen"),
        (["--at", "5s"], "ends at 100 ms"),
        (["--at", "nowhere"], "no snapshot called 'nowhere'"),
        (["resources", "--min-size", "12Q"], "takes a size"),
        (["resource"], "needs --id"),
        (["usage", "--samples", "0"], "from 1 to"),
        (["everything"], "no topic"),
    ],
)
def test_wrong_usage_is_explained(game, arguments, complaint):
    assert complaint in game.strobo.run("memory", game.path, *arguments, status=2).stderr


def test_the_overview_is_of_the_peak(game):
    report = memory(game)

    keys = ("allocations", "resources", "allocated_bytes", "bound_bytes", "unbound_bytes")
    assert pick(report["heaps"], *keys) == [(2, 3, 80 * MIB, 66 * MIB, 14 * MIB)]
    assert pick(report["kinds"], "kind", "count", "bytes", "bound_bytes") == [
        ("buffer", 2, 62 * MIB, 62 * MIB),
        ("image", 2, 5 * MIB, 4 * MIB),
        ("pipeline", 1, None, None),
    ]
    assert pick(report["failures"], "name", "size") == [("video", 99 * MIB)]


def test_a_heap_is_judged_against_its_latest_budget(strobo):
    script = MemoryScript(4, heap_size=100 * MIB)
    script.allocation(80 * MIB)
    script.row("budget", heap=HEAP, time_ns=during(1), budget=90 * MIB, usage=85 * MIB)
    script.row("budget", heap=HEAP, time_ns=during(2), budget=79 * MIB, usage=85 * MIB)
    trace = script.write(strobo)

    heaps = [memory(trace, "--at", f"frame:{frame}")["heaps"][0] for frame in range(3)]
    assert pick(heaps, "budget", "status") == [
        (None, None),
        (90 * MIB, "near its limit"),
        (79 * MIB, "oversubscribed"),
    ]


def test_use_over_time_keeps_a_spike_between_samples(game):
    report = memory(game, "usage", "--samples", "2")

    usage = pick(report["heap_usage"], "allocated_bytes", "peak_bytes")
    assert usage == [(0, 0), (16 * MIB, 80 * MIB), (16 * MIB, 16 * MIB)]
    buffers = [row for row in report["kind_usage"] if row["kind"] == "buffer"]
    assert pick(buffers, "count", "bytes") == [(0, 0), (1, 2 * MIB), (0, 0)]


def test_resources_are_found_by_each_filter(game):
    def found(*arguments):
        return pick(memory(game, "resources", *arguments)["resources"], "name")

    assert found("--name", "terr") == ["Terrain"]
    assert found("--kind", "image", "--implicit", "hide") == ["Terrain"]
    assert found("--implicit", "only") == ["back buffer"]
    assert found("--min-size", "2MiB", "--max-size", "4M") == ["Terrain", "mesh"]
    assert found("--heap", HEAP, "--limit", 2) == ["upload", "Terrain"]
    assert found("--only", "unbound") == []


def test_a_delta_gives_the_change_by_heap_and_by_kind(game):
    report = memory(game, "delta", "--from", "peak", "--to", "end")

    keys = ("allocations", "resources", "allocated_bytes", "bound_bytes", "unbound_bytes")
    assert pick(report["heaps"], *keys) == [(-1, -2, -64 * MIB, -62 * MIB, -2 * MIB)]
    assert pick(report["kinds"], "kind", "count", "bytes") == [
        ("image", 0, 0),
        ("buffer", -2, -62 * MIB),
        ("pipeline", 0, None),
    ]


def test_layouts_agree_with_counting_byte_by_byte(strobo):
    script, chance, expected = MemoryScript(), random.Random(3), {}
    for _ in range(60):
        block = script.allocation(100)
        users = [set() for _ in range(100)]
        for _ in range(chance.randrange(8)):
            offset, size = chance.randrange(70), chance.randrange(1, 31)
            resource = script.resource(None, size, at=(block, offset))
            for byte in users[offset:][:size]:
                byte.add(resource)

        gaps = [len(gap) for gap in "".join(" " if byte else "x" for byte in users).split()]
        shared = [byte for byte in users if len(byte) > 1]
        expected[block] = (gaps, len(shared), set().union(*shared))
    report = memory(script.write(strobo), "allocations", "--layout")

    assert len(report["allocations"]) == 60
    for block in report["allocations"]:
        gaps, shared_bytes, sharers = expected[block["id"]]
        parts = [part for part in report["layout"] if part["allocation"] == block["id"]]
        assert [part["size"] for part in parts if part["kind"] == "gap"] == gaps
        assert {part["resource"] for part in parts if part["aliased"]} == sharers
        assert (block["bound_bytes"], block["aliased_bytes"]) == (100 - sum(gaps), shared_bytes)
        assert block["fragmentation"] == pytest.approx(1 - max(gaps) / sum(gaps))


def test_a_resource_has_a_description_and_a_history(strobo):
    script = MemoryScript(5)
    block = script.allocation(MIB, 0, during(3))
    buffer = script.resource("first", KIB, during(0), during(4), at=(block, 256), state=7)
    script.row("renaming", object=buffer, time_ns=during(1), name="second")
    script.row("memory_event", object=block, time_ns=during(2), action="map")
    for _ in range(2):
        script.row("state", hash=7, key="usage", value="VERTEX")
    report = memory(script.write(strobo), "resource", "--id", buffer)

    assert report["resource"]["name"] == "second"
    assert report["description"] == [{"key": "usage", "value": "VERTEX"}]
    assert pick(report["history"], "frame", "action", "offset") == [
        (0, "create", None),
        (0, "bind", 256),
        (1, "name", None),
        (2, "map", None),
        (3, "memory freed", 256),
        (4, "destroy", None),
    ]


def test_one_process_can_be_chosen_and_a_nested_device_counts_only_when_asked_for(strobo):
    script = MemoryScript()
    other = script.add("device", process=script.add("process", pid=200))
    nested = script.add("device", process=script.process, parent=script.device)
    script.allocation(MIB, heap=script.add("heap", device=nested))
    for name, device in (("ours", script.device), ("theirs", other), ("beneath", nested)):
        script.resource(name, KIB, device=device)
    trace = script.write(strobo)

    assert pick(memory(trace, "resources", "--process", 200)["resources"], "name") == ["theirs"]
    assert pick(leaks(trace)["alive_at_end"], "name") == ["ours", "theirs"]
    assert memory(trace)["point"]["allocated_bytes"] == 0

    report = memory(trace, "--device", nested)
    assert pick(report["heaps"], "allocated_bytes") == [MIB]
    assert pick(report["resources"], "name") == ["beneath"]


def test_a_range_of_frames_has_its_own_start_peak_and_end(game):
    points = [
        memory(game, "--frames", "6-8", "--at", at)["point"] for at in ("start", "peak", "end")
    ]

    assert pick(points, "time_ns") == [6 * FRAME_NS, 6 * FRAME_NS, 9 * FRAME_NS]


def test_absurd_numbers_and_hostile_names_harm_no_view(strobo):
    script, most = MemoryScript(12), 2**63 - 1
    for value in (most, -most, None, 0):
        block = script.allocation(value, value, -1)
        script.allocation(value, 0, value)
        for start in (0, value, most):
            name = "=\x1b[2J" + "9" * 600
            last = script.resource(name, value, start, value, at=(script.allocation(most), value))
            script.resource(None, most, start, kind="range", parent=last, at=(block, most))
        script.row("snapshot", time_ns=value)
    trace = script.write(strobo)

    topics = (["heaps"], ["usage"], ["allocations", "--layout"], ["resources"], ["snapshots"])
    for words in (*topics, ["delta"], ["resource", "--id", last]):
        assert "\x1b" not in strobo.run("memory", trace.path, *words).stdout
    assert "\\x1b[2J" in strobo.run("leaks", trace.path).stdout
    assert ",'=" in strobo.run("leaks", trace.path, "--format", "csv").stdout


def test_an_rmv_file_gives_the_totals_that_its_tokens_add_up_to(plain_strobo):
    trace = plain_strobo.open(sample("rmv/sample_trace.rmv"))

    keys = ("allocations", "allocated_bytes", "resources")
    points = [memory(trace, "--at", at)["point"] for at in ("Snapshot 0", "Snapshot 1", "end")]
    assert pick(points, *keys) == [
        (489, 4_034_342_912, 1216),
        (481, 3_950_456_832, 1200),
        (21, 5_189_632, 280),
    ]
    assert memory(trace)["point"]["allocated_bytes"] == 4_034_342_912
    assert leaks(trace, "--fail")["growing"] == []


def test_an_allocators_level_that_was_not_read_is_unknown(strobo):
    script = MemoryScript(1)
    script.allocation(MIB)
    script.row("counter", device=script.device, name="allocator reserved", time_ns=1, value=MIB)
    (reading,) = memory(script.write(strobo))["allocators"]

    assert pick([reading], "reserved_bytes", "in_use_bytes", "cached_bytes") == [(MIB, None, None)]
