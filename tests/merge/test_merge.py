import json

import pytest

from support import scenes
from support.foreign import chrome, complete
from support.scribe import MS, pick
from support.training import STEP, rank

STEP_ENDS = "SELECT start_ns + duration_ns FROM frame WHERE number = 5"


def merge(strobo, *scripts):
    paths = [
        script.write(strobo).path.rename(strobo.directory / f"in{index}")
        for index, script in enumerate(scripts)
    ]
    printed = strobo.run("merge", *paths, "-o", "out", "--format", "json").stdout
    files = pick(json.loads(printed)["files"], "aligned_by", "offset_ns", "uncertainty_ns")
    return strobo.open(strobo.directory / "out"), files


def test_traces_of_one_boot_are_aligned_exactly(strobo):
    first, second = (rank(0, clock="a", clock_origin_ns=origin) for origin in (900, 200))
    trace, files = merge(strobo, first, second)
    assert files == [("clock", 700, 0), ("clock", 0, 0)]
    assert sorted(trace.column(STEP_ENDS)) == [6 * STEP, 6 * STEP + 700]


def test_ranks_of_two_machines_are_aligned_by_their_collectives(strobo):
    wrong = {"clock_origin_ns": 0, "wall_offset_ns": 5}
    later = rank(1, late=MS, start=7 * MS, steps=range(3, 9), clock="b", **wrong)
    trace, files = merge(strobo, rank(0, clock="a", **wrong), later)

    assert files[1] == ("collectives", 3 * STEP - 7 * MS, 0)
    assert trace.column(STEP_ENDS) == [6 * STEP, 6 * STEP]
    assert "in1 was aligned by 6 collectives" in trace.text()


def test_other_traces_fall_back_on_the_time_of_day_and_then_their_starts(strobo):
    first = rank(0, clock="a", clock_origin_ns=100, wall_offset_ns=5000)
    second = rank(0, clock="b", clock_origin_ns=4000, wall_offset_ns=1400)
    _, files = merge(strobo, first, second, rank(0))
    assert files[1:] == [("time_of_day", 300, None), ("start", 0, None)]


def test_every_table_is_kept_and_each_process_reads_as_before(strobo):
    alone = scenes.hostile().write(strobo)
    alone.path = alone.path.rename(strobo.directory / "alone")
    trace, _ = merge(strobo, scenes.hostile(), scenes.hostile())

    for table in ("event", "call", "frame", "resource", "tile", "wave", "cpu_span", "attachment"):
        count = f"SELECT count(*) FROM {table}"
        assert trace.value(count) == 2 * alone.value(count) > 0
    assert trace.value("SELECT count(*) - count(DISTINCT id) FROM event") == 0

    second = trace.value("SELECT max(id) FROM process")
    for view, key in (("passes", "total_ns"), ("targets", "name")):
        merged = trace.view(view, "--process", second)[view]
        assert pick(merged, key) == pick(alone.view(view)[view], key) != []


def test_blobs_come_along(strobo):
    script = rank(1)
    code = script.blob(b"void main() { planted(); }")
    pipeline = script.add("pipeline", name="sky")
    script.row("shader", pipeline=pipeline, stage="fragment", hash=code)
    trace, _ = merge(strobo, rank(0), script)
    assert "planted" in trace.text("code", "--id", trace.value("SELECT pipeline FROM shader"))


def test_profiles_of_pytorch_merge_by_their_base_times(strobo):
    for name, base in (("a.json", 0), ("b.json", 2500)):
        content = chrome(complete(name, 1, 1), baseTimeNanoseconds=17 * 10**17 + base)
        (strobo.directory / name).write_text(content)
    strobo.run("merge", "a.json", "b.json", "-o", "out")
    zones = strobo.open(strobo.directory / "out").rows("SELECT name, start_ns FROM zone")
    assert sorted(zones) == [("a.json", 0), ("b.json", 2500)]


@pytest.mark.parametrize(
    "words, complaint",
    [
        (["script.strobo"], "needs -o"),
        (["script.strobo", "-o", "./script.strobo"], "one of the files being merged"),
        (["script.strobo", "absent", "-o", "older"], "cannot open absent"),
        (["script.strobo", "-o", "/dev/full"], "No space left"),
    ],
)
def test_a_refusal_leaves_files_as_they_were(strobo, words, complaint):
    path = rank(0).write(strobo).path
    before = path.read_bytes()
    (strobo.directory / "older").write_text("kept")

    assert complaint in strobo.run("merge", *words, status=2).stderr
    assert (path.read_bytes(), (strobo.directory / "older").read_text()) == (before, "kept")
