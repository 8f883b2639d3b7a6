"""The quick slice of `./dev soak`, and whether the soak can tell a change from none."""

import re
from collections import Counter

import pytest

from soak import piglit, programs
from soak.campaign import Campaign
from soak.case import MODES, Case, on_own_driver
from soak.trial import Rig

SLICE = {
    "ffmpeg/gblur_vulkan": programs.ffmpeg,
    "ffmpeg/transpose_vulkan": programs.ffmpeg,
    "chromium/ANGLE on GL": programs.chromium,
}


@pytest.fixture
def soak(plain_strobo, display, tmp_path):
    """Runs a campaign, in a folder that later ones share."""
    environment = {**plain_strobo.environment, **display, "XDG_CACHE_HOME": str(tmp_path)}

    def run(*cases, count=10, resume=False, jobs=1):
        campaign = Campaign(Rig(plain_strobo.path, environment), tmp_path, resume)
        campaign.run(cases, count, jobs)
        return campaign

    return run


def script(text):
    return Case("shell", text, ["sh", "-c", text])


def verdicts(campaign):
    return dict(+campaign.scores["shell", "default"])


@pytest.mark.parametrize("key", SLICE)
def test_a_program_gives_the_same_results_in_every_mode(soak, key):
    (case,) = [case for case in SLICE[key]() if case.key == key]
    campaign = soak(case)

    assert campaign.plain[key]["status"] == 0
    for mode in MODES:
        assert +campaign.scores[case.suite, mode] == {"same": 1, "with GPU work": 1}


@pytest.mark.parametrize(
    "text, verdict",
    [
        ("echo failed; exit 3", "same"),
        ("echo preloaded: $LD_PRELOAD", "changed"),
        ('echo passed; [ -z "$LD_PRELOAD" ] || kill -SEGV $$', "changed"),
        ("echo $$", "flaky"),
        ("echo stale: $MALLOC_PERTURB_ $LD_PRELOAD", "unsound"),
        ("true", "n/a"),
        ("echo started; kill -KILL $$", "slow"),
    ],
)
def test_each_kind_of_case_gets_its_verdict(soak, text, verdict):
    campaign = soak(script(text))

    assert verdicts(campaign) == {verdict: 1}
    assert bool(campaign.changed) == (verdict == "changed")


@pytest.mark.parametrize("failing, verdict", [("-z", "masked"), ("-n", "changed")])
def test_a_drivers_fault_is_an_excuse_only_where_the_plain_run_fails(soak, failing, verdict):
    case = script(f'echo ran; [ ! {failing} "$LD_PRELOAD" ]')
    case.fault_is_masked = True

    assert verdicts(soak(case)) == {verdict: 1}


@pytest.mark.parametrize("jobs", [1, 3])
def test_only_cases_that_were_compared_go_towards_the_count(soak, jobs):
    campaign = soak(*map(script, ["true", "echo 1", "echo 2", "echo 3"]), count=2, jobs=jobs)

    assert verdicts(campaign) == {"n/a": 1, "same": 2}


def test_what_a_trace_lacks_is_listed(soak, plain_strobo):
    command = ["sh", "-c", '"$0" many-groups; echo ran', plain_strobo.program("gl-work")]
    campaign = soak(on_own_driver("gl", "many groups", command))

    assert re.search(r"\n +1  Only the first 256 debug groups", campaign.table())


def test_a_new_soak_keeps_plain_results_and_a_resumed_one_keeps_all(soak, tmp_path):
    log = tmp_path / "runs"
    case = script(f"echo run | tee -a {log}")
    runs = []
    for resume in (False, True, False):
        assert verdicts(soak(case, resume=resume)) == {"same": 1}
        runs.append(log.read_text().count("run"))

    assert runs == [3, 3, 5]


def test_a_prefix_of_the_picks_takes_from_each_group_by_the_root_of_its_size():
    sizes = {"large": 900, "middling": 100, "small": 25}
    tests = [(f"spec@{group}@{n}", []) for group, size in sizes.items() for n in range(size)]
    picks = piglit.spread(tests, seed=1)

    assert Counter(name.split("@")[1] for name, _ in picks[:45]) == dict(zip(sizes, (30, 10, 5)))
    assert picks == piglit.spread(tests[::-1], seed=1) != piglit.spread(tests, seed=2)
    assert sorted(picks) == sorted(tests)
