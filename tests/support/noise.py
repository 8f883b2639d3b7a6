"""For tests that measure real time, on a machine that may be busy with other work."""

import functools
import shutil
import warnings

import pytest

from support.harness import Strobo

TRIES = 4


def may_be_disturbed(test):
    """Runs a test again, with a warning, if it fails. A fault fails every try; noise does not.

    Each try finds the test's folder as the fixtures left it. A failed try's is kept beside it.
    """

    @functools.wraps(test)
    def try_until_undisturbed(**fixtures):
        (folder,) = {each.directory for each in fixtures.values() if isinstance(each, Strobo)}
        prepared = shutil.copytree(folder, f"{folder}-prepared", symlinks=True)

        for number in range(1, TRIES):
            try:
                return test(**fixtures)
            except AssertionError as failure:
                warnings.warn(f"{test.__name__} is tried again after: {failure}")
            folder.rename(f"{folder}-try-{number}")
            shutil.copytree(prepared, folder, symlinks=True)
        return test(**fixtures)

    return try_until_undisturbed


def check_costs_of_1_2_4_8(measure):
    """`measure` gives four costs. Other processes only add time, so the least of each counts."""
    expected = pytest.approx([1, 2, 4, 8], rel=0.25)
    runs = []
    for _ in range(TRIES):
        runs.append(measure())
        least = [min(costs) for costs in zip(*runs, strict=True)]
        ratios = [cost / least[0] for cost in least]
        if ratios == expected:
            break
    assert ratios == expected
