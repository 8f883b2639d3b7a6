"""A trace of each released format, which every later Strobo must open whole.

formats/1.strobo is from Strobo 0.1.0, with every capture on. It holds five frames of the demo with
`--leak`, the program of tests/probe/marks/marks.c, and a demo that was killed in its first frame.
"""

from collections import Counter
from pathlib import Path

import pytest

from support.scribe import KINDS
from support.tracefile import stored_tables, texts_of

FORMATS = sorted((Path(__file__).parent / "formats").glob("*.strobo"))
each_format = pytest.mark.parametrize("path", FORMATS, ids=lambda path: path.stem)

# A reader works these out, as "Reading" in docs/trace-format.md says.
DERIVED = {"name", "end_ns", "frame", "gpu_busy_ns"}


def as_shown(value, kind, texts):
    if value is None:
        return None
    shows = {
        "text": texts.__getitem__,
        "hash": lambda bits: f"{bits % 2**64:016x}",
        "event_kind": KINDS.__getitem__,
    }
    return shows.get(kind, int)(value)


def test_the_format_that_is_written_has_a_trace_here(strobo):
    header = strobo.record("true").path.read_bytes()[:12]
    assert header in [path.read_bytes()[:12] for path in FORMATS]


@each_format
def test_every_stored_row_comes_back(strobo, path):
    content = path.read_bytes()
    tables, texts = stored_tables(content), texts_of(content)
    assert sum(bool(rows) for _, rows in tables.values()) >= 30

    for table, (types, rows) in tables.items():
        names = [name for name in types if name not in DERIVED]
        stored = [tuple(as_shown(row[name], types[name], texts) for name in names) for row in rows]
        quoted = ", ".join(f'"{name}"' for name in names)
        read = strobo.open(path).rows(f"SELECT {quoted} FROM {table}")
        assert Counter(read) == Counter(stored), table


@each_format
def test_it_tells_what_its_programs_did(strobo, path):
    trace = strobo.open(path)
    result = strobo.run("report", path)

    assert result.stderr == "" and "exited with status 0" in result.stdout
    assert trace.column("SELECT count(*) FROM frame GROUP BY process ORDER BY process") == [5, 3]
    assert trace.column("SELECT name FROM snapshot") == ["done"]
    assert trace.rows("SELECT name, count(*) FROM zone GROUP BY name") == [
        ("draw", 3),
        ("physics", 3),
        ("update", 3),
    ]
    assert trace.value("SELECT count(*) FROM resource WHERE name = 'scratch' AND end_ns > 0") == 3

    strobo.run("images", path, "-o", "pictures")
    pictures = trace.value("SELECT count(pixels) FROM image")
    assert 0 < pictures <= len(list((strobo.directory / "pictures").glob("*.png")))
