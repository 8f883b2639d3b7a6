"""strobo.h, with and without Strobo."""

from pathlib import Path

import pytest

from support.harness import ROOT

SOURCE = Path(__file__).parent / "marks.c"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror", "-I", ROOT / "include"]


def test_marks_become_frames_zones_snapshots_and_resources(strobo):
    trace = strobo.record(strobo.program("marks-marks"))

    assert trace.rows("SELECT number, source FROM frame") == [(n, "strobo_frame") for n in range(3)]
    assert trace.column("SELECT name FROM snapshot") == ["done"]
    assert trace.rows("SELECT kind, name, size, end_ns IS NULL FROM resource") == [
        ("range", "kept", 4096, 1),
        *[("range", "scratch", 512, 0)] * 3,
    ]
    assert trace.value("SELECT count(*) FROM resource WHERE stack") == 0

    zones = trace.rows("SELECT name, start_ns, start_ns + duration_ns FROM zone ORDER BY start_ns")
    assert [name for name, _, _ in zones] == ["update", "physics", "draw"] * 3
    update, physics, draw = zones[:3]
    assert update[1] <= physics[1] <= physics[2] <= update[2] <= draw[1]


@pytest.mark.parametrize(
    "compiler, under_strobo",
    [
        ("gcc -std=c99 -O2", "recorded"),
        ("gcc -std=c11 -fno-pie -no-pie", "recorded"),
        ("g++ -std=c++11 -x c++", "recorded"),
        ("clang -std=c99 -O2", "recorded"),
        ("clang++ -std=c++17 -x c++ -O2", "recorded"),
        ("gcc -static", "alone"),
        ("gcc -DSTROBO_DISABLE", "alone"),
    ],
)
def test_it_needs_no_link_flags_and_does_nothing_alone(plain_strobo, compiler, under_strobo):
    plain_strobo.execute(*compiler.split(), *STRICT, SOURCE, "-o", "program")

    assert plain_strobo.execute("./program").stdout == "alone\n"
    assert plain_strobo.record("./program").recording.stdout == under_strobo + "\n"
