"""The panes about frames and their GPU work."""

import pytest

from support.page import cases_in, driving, served
from support.scenes import crowd, game
from support.scribe import MS, Script


def deep():
    """Frames of 10 ms with 5 of GPU work, but for frame 3, which deep capture drew out to 1 s."""
    script = Script()
    for number in range(5):
        start = script.frame((1000 if number == 3 else 10) * MS, disturbed=int(number == 3))
        script.event("submit", start, 5 * MS)
    return script


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    viewers = served(tmp_path_factory, game, crowd, deep)
    with driving(viewers) as run:
        yield run


@pytest.mark.parametrize("case", cases_in("frames"))
def test_page(run, case):
    run(case)
