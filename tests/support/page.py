"""Runs the cases of web/cases/*.mjs in Chromium, on traces that it writes and serves."""

import contextlib
import json
import re
import subprocess

import pytest

from support.harness import ROOT, Build, Strobo
from support.viewer import serving

FOLDER = ROOT / "tests" / "web"


def cases_in(part):
    return [
        name
        for path in sorted((FOLDER / "cases" / part).glob("*.mjs"))
        for name in re.findall(r'^test\(\s*"([^"]+)"', path.read_text(), re.MULTILINE)
    ]


def strictest_build():
    for build in (Build(ROOT / "build-sanitized", True), Build(ROOT / "build", False)):
        if (build.directory / "test-bin" / "scribe").exists():
            return build
    pytest.skip("nothing is built; ./dev test builds it")


def new_strobo(folders):
    return Strobo(strictest_build(), folders.mktemp("scene"))


def served(folders, *scenes):
    """A viewer yet to be started for each scene, by the scene's name."""
    return {scene.__name__: serving(scene().write(new_strobo(folders))) for scene in scenes}


@contextlib.contextmanager
def driving(viewers):
    """Starts the viewers and a browser. Gives a function that runs a case."""
    with contextlib.ExitStack() as stack:
        addresses = {name: stack.enter_context(each).address for name, each in viewers.items()}
        command = ["node", FOLDER / "driver.mjs", json.dumps(addresses)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        driver = stack.enter_context(subprocess.Popen(command, text=True, **pipes))

        def run(case):
            print(case, file=driver.stdin, flush=True)
            failure = json.loads(driver.stdout.readline() or '"the driver has ended"')
            if failure:
                pytest.fail(failure, pytrace=False)

        yield run
