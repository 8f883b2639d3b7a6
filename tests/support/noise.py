"""For tests that measure real time, on a machine that may be busy with other work."""

import functools
import warnings

import pytest

TRIES = 4


def may_be_disturbed(test):
    """Runs a test again, with a warning, if it fails. A fault fails every try; noise does not."""

    @functools.wraps(test)
    def try_until_undisturbed(*arguments, **fixtures):
        for _ in range(TRIES - 1):
            try:
                return test(*arguments, **fixtures)
            except AssertionError as failure:
                warnings.warn(f"{test.__name__} is tried again after: {failure}")
        return test(*arguments, **fixtures)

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
