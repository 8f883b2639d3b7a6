"""Radeon Memory Visualizer files. The samples' figures are those of the README beside them."""

import struct

import pytest

from support.foreign import Rmv, refusal, write
from support.harness import sample

NEW, OLD = "rmv/sample_trace.rmv", "rmv/sampleTrace.rmv"
ALIVE = "start_ns <= {0} AND (end_ns IS NULL OR end_ns > {0})"


@pytest.mark.parametrize(
    "name, gpu, system, last_ns, made, left, peak",
    [
        (NEW, "AMD Radeon RX 6600", 68_623_638_528, 33_658_857_600, (489, 1216, 1188),
         (21, 5_189_632, 280), 4_034_342_912),
        (OLD, "Radeon RX 5500 XT", 34_305_249_280, 33_414_089_600, (481, 1170, 1169),
         (13, 2_174_976, 234), 4_031_328_256),
    ],
)  # fmt: skip
def test_the_samples_give_their_totals(strobo, name, gpu, system, last_ns, made, left, peak):
    trace = strobo.open(sample(name))
    counts = ", ".join(f"(SELECT count(*) FROM {t})" for t in ("allocation", "resource", "binding"))

    assert trace.value("SELECT name FROM device") == gpu
    assert trace.column("SELECT size FROM heap") == [268_435_456, 8_304_721_920, system]
    assert trace.value("SELECT value FROM meta WHERE key = 'duration_ns'") == str(last_ns)
    assert trace.rows(f"SELECT {counts}") == [made]
    assert trace.rows(
        "SELECT count(*), sum(size), (SELECT count(*) FROM resource WHERE end_ns IS NULL) "
        "FROM allocation WHERE end_ns IS NULL"
    ) == [left]
    assert peak == trace.value(
        f"SELECT max((SELECT sum(size) FROM allocation WHERE {ALIVE.format('a.start_ns')})) "
        "FROM allocation a"
    )


@pytest.mark.parametrize("name", [NEW, OLD])
def test_the_samples_resources_are_named_and_described(strobo, name):
    trace = strobo.open(sample(name))

    assert trace.rows(
        "SELECT kind, count(*), count(name), sum(implicit) FROM resource "
        "WHERE kind IN ('buffer', 'heap', 'image') GROUP BY 1"
    ) == [("buffer", 358, 358, 0), ("heap", 468, 0, 468), ("image", 110, 110, 0)]
    assert trace.rows(
        "SELECT value, count(*) FROM resource JOIN state ON hash = state WHERE key = 'height' "
        "GROUP BY 1"
    ) == [("2048", 54), ("2160", 26), ("4096", 30)]


def test_the_heaps_that_wrap_one_resource_each_add_no_bytes(strobo):
    trace = strobo.open(sample(NEW))
    moment = 6_650_174_200
    own = trace.value(
        f"SELECT sum(size) FROM resource WHERE kind != 'heap' AND {ALIVE.format(moment)}"
    )
    at = ("--at", f"{moment}ns")
    usage = trace.view("memory_usage", "--from", f"{moment}ns", "--samples", 1)["kind_usage"]

    assert sum(kind["bytes"] or 0 for kind in trace.view("memory", *at)["kinds"]) == own
    assert sum(kind["bytes"] or 0 for kind in usage if kind["time_ns"] == moment) == own
    assert trace.view("resources", *at)["total"] == {"count": 1216, "bytes": own}


def test_the_samples_snapshots_see_what_was_alive(strobo):
    alive = ALIVE.format("time_ns")
    assert strobo.open(sample(NEW)).rows(
        f"SELECT name, time_ns, (SELECT sum(size) FROM allocation WHERE {alive}), "
        f"(SELECT count(*) FROM resource WHERE {alive}) FROM snapshot"
    ) == [
        ("Snapshot 0", 6_650_174_200, 4_034_342_912, 1216),
        ("Snapshot 1", 18_359_376_800, 3_950_456_832, 1200),
        ("Snapshot 2", 6_499_792_300, 4_034_342_912, 1216),
        ("Snapshot 3", 18_448_905_600, 3_950_456_832, 1200),
    ]


GIB = 1 << 30
STORY = b"".join(
    [
        Rmv.clock(),
        Rmv.allocate(0x10000, 6 * GIB, heap=1),
        Rmv.buffer(0, 256),
        Rmv.bind(0, 0x10000 + 5 * GIB, 256),
        Rmv.name(0, "generic"),
        Rmv.name(0, "terrain"),
        Rmv.wait(10),
        Rmv.destroy(0),
        Rmv.free(0x10000),
        Rmv.free(0x999000),
        Rmv.destroy(55),
        Rmv.wait(10),
        Rmv.allocate(0x10000, 4096, heap=3),
        Rmv.buffer(0, 64),
        Rmv.bind(0, 0x900000, 64),
    ]
)


@pytest.mark.parametrize(
    "content",
    [
        Rmv.old_file(STORY),
        Rmv.new_file(Rmv.stream_chunk(STORY[:17]), Rmv.stream_chunk(STORY[17:], compressed=True)),
    ],
    ids=["old", "new, split and compressed"],
)
def test_reused_ids_and_addresses_are_new_objects(strobo, content):
    trace = write(strobo, content)

    assert trace.rows("SELECT name, size, start_ns, end_ns FROM resource") == [
        ("terrain", 256, 0, 10_000),
        (None, 64, 20_000, None),
    ]
    assert trace.rows(
        "SELECT h.name, a.size, end_ns FROM allocation a JOIN heap h ON h.id = heap ORDER BY a.id"
    ) == [("invisible", 6 * GIB, 10_000), ("system", 4096, None)]
    assert trace.rows("SELECT offset, size, end_ns FROM binding") == [(5 * GIB, 256, 10_000)]


def test_names_arrive_by_correlation_and_after_a_delay(strobo):
    content = Rmv.old_file(
        Rmv.clock(),
        Rmv.buffer(1, 1),
        Rmv.name(900, "correlated"),
        Rmv.userdata(4, struct.pack("<II", 1, 900)),
        Rmv.buffer(2, 2),
        Rmv.wait(10),
        Rmv.destroy(2),
        Rmv.buffer(2, 3),
        Rmv.userdata(6, b"late\0" + struct.pack("<IQ", 2, 5 * 32)),
        Rmv.userdata(5, struct.pack("<I", 2)),
    )
    assert write(strobo, content).rows("SELECT size, name, implicit FROM resource") == [
        (1, "correlated", 0),
        (2, "late", 0),
        (3, None, 1),
    ]


def test_deleted_snapshots_stay_deleted(strobo):
    def old(name):
        return Rmv.old_chunk(6, struct.pack("<Qi4x", 1005 * 32, len(name)) + name)

    def new(name):
        return "RmvSnapshotData", b"", struct.pack("<128sQII", name, 1005 * 32, len(name), 1), False

    index = "RmvSnapshotIndex", struct.pack("<H", 1), struct.pack("<H", 1), False
    for content in (
        Rmv.old_file(STORY, chunks=old(b"") + old(b"kept")),
        Rmv.new_file(Rmv.stream_chunk(STORY), new(b"gone"), new(b"kept"), index),
    ):
        assert write(strobo, content).rows("SELECT * FROM snapshot") == [("kept", 5000)]


def test_a_cut_stream_gives_what_is_whole_and_says_so(strobo):
    trace = write(strobo, Rmv.old_file(STORY)[:-20])

    assert trace.column("SELECT name FROM resource") == ["terrain"]
    assert trace.column("SELECT what FROM loss") == ["lifetime records"]
    assert "cut short" in strobo.run("report", trace.path).stderr


@pytest.mark.parametrize(
    "content, words",
    [
        (Rmv.new_file(Rmv.stream_chunk(STORY))[:-10], "cut short"),
        (Rmv.old_file(STORY, chunks=bytes(16)), "impossible size"),
        (Rmv.old_file(STORY[12:]), "clock"),
        (Rmv.new_file(), "no Radeon Memory Visualizer stream"),
        (Rmv.new_file(("SqttData", b"", b"x", False)), "Radeon GPU Profiler"),
        (struct.pack("<I52x", 0x50303042), "Radeon GPU Profiler"),
    ],
    ids=["no index", "empty chunk", "no clock", "no stream", "new profile", "old profile"],
)
def test_what_cannot_be_read_is_refused_with_its_cause(strobo, content, words):
    assert words in refusal(strobo, content)
