"""What holds in every pane, and the memory panes."""

import pytest

from support.page import cases_in, driving, served
from support.scenes import awkward, bare, crowd, game, hostile


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    viewers = served(tmp_path_factory, game, hostile, crowd, bare, awkward)
    with driving(viewers) as run:
        yield run


@pytest.mark.parametrize("case", cases_in("whole"))
def test_page(run, case):
    run(case)
