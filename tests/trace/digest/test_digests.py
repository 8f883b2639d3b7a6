"""What views take from the index, against what SQL finds by reading every row."""

import random
from collections import Counter

import pytest

from support.scribe import pick
from support.tracefile import (
    CHUNK_HEADER_SIZE,
    DIGEST,
    INDEX_PAGE,
    OUTLINE,
    ROWS,
    chunks_of,
    without_digests,
)


# The queues of crowd.c's first process, less the one of a device inside another.
OWN = "queue IN (4, 5)"
STEADY = "frame IN (SELECT id FROM frame WHERE surface = 9 AND NOT startup AND NOT disturbed)"
VIEWS = ("summary", "workload", "barriers", "overview", "timeline")


def crowd(strobo, shape):
    path = strobo.directory / f"{shape}.strobo"
    strobo.execute(strobo.program("crowd"), shape, path)
    return strobo.open(path)


def altered(trace, content):
    path = trace.path.with_name("altered.strobo")
    path.write_bytes(content)
    return trace.strobo.open(path)


def with_damage(content, chunks):
    damaged = bytearray(content)
    for chunk in chunks:
        damaged[chunk.offset + CHUNK_HEADER_SIZE + 2] ^= 0xFF
    return damaged


def enlarged(content):
    """With room before the trailer. Only a small file is checked whole, and needs no outline."""
    return content[:-16] + bytes(33 << 20) + content[-16:]


def answers(trace):
    """Without the table that says whether the file is whole."""
    return [{**trace.view(view), "run": None} for view in VIEWS]


def covered(spans):
    total = reached = 0
    for start, end in sorted(spans):
        total += max(end, reached) - max(start, reached)
        reached = max(end, reached)
    return total


def outermost(trace, condition):
    """Each event's queue, frame, start and end."""
    sql = f"""SELECT queue, coalesce(frame, 0), start_ns, start_ns + duration_ns FROM event
              WHERE parent IS NULL AND start_ns IS NOT NULL AND {condition}"""
    lines = trace.strobo.run("query", trace.path, sql, "--format", "csv").stdout.splitlines()
    return [tuple(map(int, line.split(","))) for line in lines[1:]]


@pytest.mark.parametrize("shape", ["game", "windows"])
def test_totals_are_those_of_the_rows(strobo, shape):
    trace = crowd(strobo, shape)
    figures = "count(*), sum(duration_ns), max(duration_ns), count(*) - count(duration_ns)"
    keys = "count", "total_ns", "max_ns", "untimed"

    passes = f"SELECT name, label, {figures} FROM event WHERE kind = 'pass' AND {OWN} AND {STEADY}"
    shown = pick(trace.view("passes")["passes"], "name", "label", *keys)
    assert sorted(shown) == trace.rows(f"{passes} GROUP BY name, label")

    deep = "frame IN (SELECT id FROM frame WHERE surface = 9 AND disturbed)"
    pipelines = f"""SELECT pipeline, {figures} FROM event WHERE pipeline AND {OWN} AND {deep}
                    AND (kind != 'draw' OR duration_ns NOT NULL) GROUP BY pipeline"""
    assert sorted(pick(trace.view("pipelines")["pipelines"], "id", *keys)) == trace.rows(pipelines)

    barriers = set(
        trace.column(f"SELECT id FROM event WHERE kind = 'barrier' AND {OWN} AND {STEADY}")
    )
    repeated = sum(barrier - 1 in barriers for barrier in barriers)
    assert pick(trace.view("barriers")["totals"], "count", "needless")[0] == (
        len(barriers),
        repeated,
    )


def test_a_stretch_of_time_adds_up_what_lies_inside_it(strobo):
    trace = crowd(strobo, "game")
    start, end = 3_000_000, 190_000_000
    inside = f"min(start_ns + duration_ns, {end}) - max(start_ns, {start})"
    sql = f"""SELECT name, kind, count(*), sum({inside}) FROM event WHERE {OWN} AND {inside} > 0
              AND kind IN ('label', 'pass', 'barrier') GROUP BY name, kind"""

    work = trace.view("stretch", "--from", f"{start}ns", "--to", f"{end}ns")["work"]
    assert sorted(pick(work, "name", "kind", "count", "total_ns")) == trace.rows(sql)


@pytest.mark.parametrize("shape", ["game", "steps"])
def test_each_frame_is_busy_for_the_union_of_its_work(plain_strobo, shape):
    trace = crowd(plain_strobo, shape)
    work = {}
    for _, frame, *span in outermost(trace, f"{OWN} AND frame"):
        work.setdefault(frame, []).append(span)

    busy = dict(trace.rows("SELECT id, gpu_busy_ns FROM frame WHERE gpu_busy_ns"))
    assert busy == {frame: covered(spans) for frame, spans in work.items()}


def test_a_stream_of_kernels_has_exact_totals_and_says_what_is_estimated(plain_strobo):
    trace = crowd(plain_strobo, "kernels")
    kernels = outermost(trace, "true")
    workload, findings = trace.view("workload"), trace.view("findings")

    assert workload["work"]["gpu_busy_ns"] == covered(kernel[2:] for kernel in kernels)
    assert pick(workload["queues"], "queue", "busy_ns") == [
        (queue, covered(kernel[2:] for kernel in kernels if kernel[0] == queue)) for queue in (4, 5)
    ]
    assert pick(findings["findings"], "kind") == ["cpu_blocked"]
    assert "an estimate" in " ".join(findings["notes"])
    assert "an estimate" not in " ".join(trace.view("findings", "--time", "0-100ms")["notes"])


@pytest.mark.parametrize("shape", ["game", "kernels"])
def test_a_quick_overview_of_few_events_is_exact(plain_strobo, shape):
    trace = crowd(plain_strobo, shape)
    window = "--from", "20ms", "--to", "30ms", "--width", 200
    samples = trace.view("overview", *window)["samples"]

    assert any(0 < sample["gpu_busy_share"] < 1 for sample in samples)
    assert trace.view("overview", *window, "--quick")["samples"] == samples


def test_a_quick_overview_of_many_events_keeps_their_total(plain_strobo):
    trace = crowd(plain_strobo, "kernels")
    samples = trace.view("overview", "--quick", "--width", 500)["samples"]
    busy = sum(sample["gpu_busy_share"] * sample["duration_ns"] for sample in samples)

    assert busy == pytest.approx(covered(kernel[2:] for kernel in outermost(trace, "true")))


def test_every_zoom_level_holds_every_interval(strobo):
    trace = crowd(strobo, "game")
    timed = "count(start_ns), sum(duration_ns)"
    expected = trace.rows(
        f"""SELECT queue, {timed} FROM event GROUP BY queue UNION SELECT thread, {timed} FROM
            (SELECT thread, start_ns, duration_ns FROM call UNION ALL
             SELECT thread, start_ns, duration_ns FROM zone)"""
    )

    for width in (1, 20, 200, 8000):
        counts, totals = Counter(), Counter()
        for piece in trace.view("timeline", "--width", width)["pieces"]:
            counts[piece["track"]] += piece["count"]
            totals[piece["track"]] += piece["total_ns"]
        assert [(track, counts[track], totals[track]) for track, *_ in expected] == expected


@pytest.mark.parametrize("shape", ["game", "steps"])
def test_digests_that_are_missing_or_damaged_are_made_again(strobo, shape):
    trace = crowd(strobo, shape)
    content, expected = trace.path.read_bytes(), answers(trace)
    digests = [chunk for chunk in chunks_of(content) if chunk.type == DIGEST]

    assert answers(altered(trace, without_digests(content))) == expected
    damaged = altered(trace, with_damage(content, random.Random(1).sample(digests, 20)))
    assert answers(damaged) == expected
    assert "damaged in 20 places" in strobo.run("report", damaged.path).stderr


def test_the_totals_leave_out_rows_that_are_known_to_be_damaged(strobo):
    trace = crowd(strobo, "kernels")
    content = trace.path.read_bytes()
    largest = max(
        (each for each in chunks_of(content) if each.type == ROWS), key=lambda each: each.size
    )

    work = altered(trace, with_damage(content, [largest])).view("workload")["work"]
    assert work["dispatches"] == 600_000 - largest.count


def test_a_large_trace_is_summed_up_without_reading_its_rows(strobo):
    trace = crowd(strobo, "kernels")
    content, expected = trace.path.read_bytes(), trace.view("timeline")
    rows = [chunk for chunk in chunks_of(content) if chunk.type == ROWS and chunk.count > 1000]

    large = altered(trace, enlarged(with_damage(content, rows)))
    assert large.view("timeline") == expected
    assert large.value("SELECT count(*) FROM event") == 0


def test_a_long_index_is_paged_and_a_scan_stands_in_for_a_damaged_page(strobo):
    trace = crowd(strobo, "game")
    content = trace.path.read_bytes()
    pages = [chunk for chunk in chunks_of(content) if chunk.type == INDEX_PAGE]

    assert pages and not content.endswith(b"STROBEND")
    assert altered(trace, with_damage(content, pages)).view("workload") == trace.view("workload")


@pytest.mark.parametrize("damaged", [None, INDEX_PAGE, OUTLINE])
def test_an_outline_gives_the_answers_of_the_whole_index(strobo, damaged):
    trace = crowd(strobo, "game")
    content = trace.path.read_bytes()
    chunks = list(chunks_of(content))
    ruined = [chunk for chunk in chunks if chunk.type == damaged]
    large = altered(trace, enlarged(with_damage(content, ruined)))
    sql = "SELECT count(*), sum(id * rowid), max(start_ns) FROM event WHERE frame > 5000"

    assert {INDEX_PAGE, OUTLINE} <= {chunk.type for chunk in chunks}
    assert answers(large) == answers(trace) and large.rows(sql) == trace.rows(sql)


def test_a_file_cut_anywhere_has_the_totals_of_what_is_left(strobo):
    trace = crowd(strobo, "game")
    content = trace.path.read_bytes()
    digests = [chunk for chunk in chunks_of(content) if chunk.type == DIGEST]

    for chunk in random.Random(2).sample(digests, 3):
        cut = altered(trace, content[: chunk.offset + 50])
        sql = f"SELECT count(*) FROM event WHERE kind = 'label' AND {OWN} AND {STEADY}"
        assert sum(pick(cut.view("labels")["labels"], "count")) == cut.value(sql)
