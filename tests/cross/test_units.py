"""The unit tests that the other architectures' builds hold, and the ring under real threads."""

import re

import pytest

from support.architectures import AARCH64, I686
from support.harness import ROOT

EACH = pytest.mark.parametrize("architecture", [AARCH64, I686], ids=lambda chosen: chosen.name)


@pytest.mark.parametrize(
    "architecture, folder",
    [(AARCH64, folder) for folder in ("base", "probe/core", "trace", "wire")] + [(I686, "wire")],
    ids=lambda value: getattr(value, "name", value),
)
def test_every_case_passes(plain_strobo, architecture, folder):
    sources = list((ROOT / "tests" / folder).glob("test_*.c"))
    assert sources

    for source in sources:
        command = architecture.command(f"{folder}/{source.stem}".replace("/", "-"))
        output = plain_strobo.execute(*command, env=architecture.variables).stdout
        cases = re.findall(r"^TEST\((\w+)\)", source.read_text(), re.MULTILINE)
        assert sorted(re.findall(r"OK \] (\w+)", output)) == sorted(cases)


@EACH
def test_four_writers_and_a_reader_of_the_ring_lose_nothing(plain_strobo, architecture):
    result = plain_strobo.execute(*architecture.command("ring-stress"), env=architecture.variables)

    assert (result.stdout, result.stderr) == ("40000\n", "")
