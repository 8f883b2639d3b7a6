"""The shell recipes in the docs, run as they are written."""

import re

import pytest

from support.noise import may_be_disturbed
from support.recipes import recipe


@pytest.fixture
def follow(plain_strobo):
    """Runs the recipe under a heading. `game` does far more work in its sky than `game-main`."""
    for name, options in (("game-main", ""), ("game", "--slow sky=100")):
        path = plain_strobo.directory / name
        path.write_text(f"#!/bin/sh\nexec strobo-demo --frames 60 --size 64x36 {options}\n")
        path.chmod(0o755)
    plain_strobo.environment["PATH"] += f":{plain_strobo.path.parent}"

    def run(page, heading, status=0):
        return plain_strobo.execute("sh", "-ec", recipe(page, heading), status=status).stdout

    return run


@may_be_disturbed
def test_the_gate_fails_a_slower_build_and_leaves_a_comment(plain_strobo, follow):
    follow("compare.md", "A gate for CI", status=1)
    comment = (plain_strobo.directory / "comment.md").read_text()
    assert re.search(r'\*\*Gate:\*\* failed\n.*\n- \*\*Reason:\*\* pass "scene / sky', comment)


def test_the_export_recipes_give_what_they_promise(plain_strobo, follow):
    plain_strobo.record("./game").path.rename(plain_strobo.directory / "run.strobo")
    follow("import-export.md", "Perfetto")
    exported = (plain_strobo.directory / "run.pftrace").read_bytes()

    assert set(re.findall(rb"frame (\d)", exported)) == {b"1", b"2", b"3"}
    assert re.search(r"^sky\|\d+$", follow("import-export.md", "SQL"), re.M)
