"""Runs each case of cases/*.mjs in Chromium, on the traces of support/scenes.py."""

import contextlib
import json
import re
import subprocess
from pathlib import Path

import pytest

from support import scenes
from support.counters import in_flight
from support.harness import ROOT, Build, Strobo
from support.scribe import MS
from support.shaded import shaded
from support.threads import stalled
from support.training import job
from support.viewer import serving

HERE = Path(__file__).parent
CASES = [
    name
    for path in sorted(HERE.glob("cases/*.mjs"))
    for name in re.findall(r'^test\(\s*"([^"]+)"', path.read_text(), re.MULTILINE)
]


def strictest_build():
    for build in (Build(ROOT / "build-sanitized", True), Build(ROOT / "build", False)):
        if (build.directory / "test-bin" / "scribe").exists():
            return build
    pytest.skip("nothing is built; ./dev test builds it")


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    with contextlib.ExitStack() as stack:

        def write(script):
            return script.write(Strobo(strictest_build(), tmp_path_factory.mktemp("scene")))

        base = write(scenes.steady(4 * MS, tiles=(300, 100)))
        new = write(scenes.steady(6 * MS, tiles=(100, 300)))
        addresses = {"pair": stack.enter_context(serving(new, base=base)).address}
        for scene in (
            scenes.game,
            scenes.hostile,
            scenes.crowd,
            scenes.bare,
            shaded,
            stalled,
            in_flight,
        ):
            addresses[scene.__name__] = stack.enter_context(serving(write(scene()))).address

        merged = job(Strobo(strictest_build(), tmp_path_factory.mktemp("job")))
        addresses["job"] = stack.enter_context(serving(merged)).address

        command = ["node", HERE / "driver.mjs", json.dumps(addresses)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        yield stack.enter_context(subprocess.Popen(command, text=True, **pipes))


@pytest.mark.parametrize("case", CASES)
def test_page(driver, case):
    print(case, file=driver.stdin, flush=True)
    failure = json.loads(driver.stdout.readline() or '"the driver has ended"')
    if failure:
        pytest.fail(failure, pytrace=False)
