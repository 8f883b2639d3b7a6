"""The board's package under qemu-user, with Debian's aarch64 Mesa. Its traces are read here."""

import re

import pytest

from support.architectures import AARCH64, install_package

SHAPE = "SELECT kind, name, label, count(*), count(duration_ns) FROM event GROUP BY 1, 2, 3"


@pytest.fixture
def package(plain_strobo):
    return install_package(plain_strobo, AARCH64.build, "board")


@pytest.fixture
def on_board(plain_strobo, package):
    def run(*arguments, **options):
        return plain_strobo.execute(
            *AARCH64.launcher, "board/usr/bin/strobo", *arguments, **options
        )

    return run


def test_the_package_is_for_arm64_and_needs_few_libraries(plain_strobo, package):
    fields = plain_strobo.execute("dpkg-deb", "--field", package).stdout
    needs = re.search("^Depends: (.*)", fields, re.M)[1].split(", ")

    assert "Architecture: arm64\n" in fields
    assert sorted(need.split()[0] for need in needs) == ["libc6", "libdw1", "libelf1", "libzstd1"]


def test_a_trace_from_the_board_holds_what_one_from_here_does(plain_strobo, on_board):
    options = ("--detail", "draws", "--stacks", "--capture", "framebuffer", "--frames", "0-4")
    on_board(
        "record", "-o", "board.strobo", *options, "--", *AARCH64.command("gl-work", "everything")
    )
    board = plain_strobo.open("board.strobo")
    here = plain_strobo.record(plain_strobo.program("gl-work"), "everything", options=options)

    assert "aarch64" in board.value("SELECT value FROM meta WHERE key = 'kernel'")
    assert board.rows("SELECT number, draws FROM frame") == [(number, 3) for number in range(5)]
    assert board.rows(SHAPE) == here.rows(SHAPE)
    assert board.value("SELECT count(*) FROM image") == 5
    assert "make_target" in board.column("SELECT function FROM stack_frame")
    assert board.rows("SELECT * FROM loss") == []


def test_the_board_sends_readers_to_the_workstation(on_board):
    assert "workstation" in on_board("report", "board.strobo", status=2).stderr
