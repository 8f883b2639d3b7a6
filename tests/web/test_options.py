"""The panes that show what an option of `record`, or a second trace, adds."""

import pytest

from support.counters import in_flight
from support.page import cases_in, driving, new_strobo, served
from support.scenes import awkward, game, steady
from support.scribe import MS
from support.shaded import shaded
from support.threads import stalled
from support.training import job
from support.viewer import serving


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    base = steady(4 * MS, tiles=(300, 100)).write(new_strobo(tmp_path_factory))
    new = steady(6 * MS, tiles=(100, 300)).write(new_strobo(tmp_path_factory))
    viewers = served(tmp_path_factory, game, shaded, stalled, in_flight, awkward)
    viewers["pair"] = serving(new, base=base)
    viewers["job"] = serving(job(new_strobo(tmp_path_factory)))
    with driving(viewers) as run:
        yield run


@pytest.mark.parametrize("case", cases_in("options"))
def test_page(run, case):
    run(case)
