"""--stacks, on programs whose call chains are known from their source."""

from pathlib import Path

import pytest

from support.harness import ROOT
from support.memory import marked_line, memory
from support.scribe import pick

SOURCE = Path(__file__).parent / "stacks.c"


def build(strobo, compiler, source=SOURCE):
    strobo.execute(*compiler.split(), "-I", ROOT / "include", source, "-o", "program")


def record(strobo, *program):
    return strobo.record(*(program or ["./program"]), options=["--stacks"])


def stacks(trace, name, column="function"):
    """That column of each frame outside strobo.h, for each resource of that name."""
    found = {}
    for resource, value in trace.rows(
        f"SELECT r.id, f.{column} FROM resource r JOIN stack_frame f USING (stack) "
        f"WHERE r.name = '{name}' AND coalesce(f.function, '') NOT GLOB 'strobo_*' "
        "ORDER BY r.id, f.depth"
    ):
        found.setdefault(resource, []).append(value)
    return list(found.values())


def check_every_kind_of_frame(trace):
    assert stacks(trace, "inlined") == [["make", "inlined", "around_inlined", "main"]]
    lines = [marked_line(SOURCE, mark) for mark in ("make", "inlined", "around")]
    assert stacks(trace, "inlined", "line")[0][:3] == lines

    assert stacks(trace, "alloca") == [["make", "with_alloca", "main"]]
    assert stacks(trace, "realigned") == [["make", "realigned", "main"]]
    assert stacks(trace, "forked") == [["make", "in_both_processes", "main"]] * 2
    assert stacks(trace, "thread")[0][:2] == ["make", "on_thread"]
    assert stacks(trace, "deep")[0][:50] == ["make"] + ["recursive"] * 49

    (handler,) = stacks(trace, "signal")
    assert handler[:2] + handler[-1:] == ["make", "on_signal", "main"]


def test_stacks_pass_through_every_kind_of_frame(strobo):
    check_every_kind_of_frame(record(strobo, strobo.program("marks-stacks")))


@pytest.mark.parametrize("compiler", ["gcc -g -O0 -fno-pie -no-pie", "clang -g -O2"])
def test_other_ways_to_compile_give_the_same_stacks(plain_strobo, compiler):
    build(plain_strobo, compiler)
    check_every_kind_of_frame(record(plain_strobo))


def test_a_library_loaded_where_another_was_is_not_taken_for_it(plain_strobo):
    plugins = [plain_strobo.library(f"libmarks-{name}.so") for name in ("first", "second")]
    trace = record(plain_strobo, plain_strobo.program("marks-stacks"), *plugins)

    expected = [["make", name, "through_plugin", "main"] for name in ("first", "second")]
    assert stacks(trace, "plugin") == expected


def test_a_stripped_program_gives_addresses_until_its_debug_file_is_linked(plain_strobo):
    run = plain_strobo.execute
    build(plain_strobo, "gcc -g -O2 -Wl,--build-id=0x0123456789abcdef")
    run("objcopy", "--only-keep-debug", "program", "symbols")
    run("strip", "program")

    trace = record(plain_strobo)
    assert stacks(trace, "alloca")[0][:3] == [None] * 3
    assert stacks(trace, "alloca", "build_id")[0][0] == "0123456789abcdef"
    caller = stacks(trace, "alloca", "address")[0][1]
    assert run("addr2line", "-fe", "symbols", hex(caller)).stdout.startswith("with_alloca\n")

    run("objcopy", "--add-gnu-debuglink=symbols", "program")
    assert stacks(record(plain_strobo), "alloca") == [["make", "with_alloca", "main"]]


@pytest.mark.parametrize("compiler", ["g++ -g -O2", "clang++ -g -O2"])
def test_reports_show_the_first_frame_outside_the_allocator(plain_strobo, compiler):
    source = SOURCE.with_name("allocator.cpp")
    build(plain_strobo, compiler, source)
    trace = record(plain_strobo)

    resources = memory(trace, "resources")["resources"]
    expected = ("game::Terrain::load", marked_line(source, "load"))
    assert pick(resources, "function", "line") == [expected]
    assert marked_line(source, "lambda") in stacks(trace, "terrain", "line")[0]
