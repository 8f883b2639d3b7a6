"""Lets pytest collect the cases of each test_*.c file, in the plain and the sanitized build."""

import functools
import re
import subprocess

import pytest

from support.harness import ROOT


@functools.cache
def run_binary(path, environment):
    if not path.exists():
        pytest.skip(f"{path.parent.parent.name} is not built; ./dev test builds it")
    return subprocess.run(
        [path],
        env=dict(environment),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        timeout=300,
    )


class CmockaFile(pytest.File):
    builds = {}

    def collect(self):
        binary = "-".join(self.path.relative_to(ROOT / "tests").with_suffix("").parts)
        for case in re.findall(r"^TEST\((\w+)\)", self.path.read_text(), re.MULTILINE):
            for name, build in self.builds.items():
                run = functools.partial(check_case, build, binary, case)
                yield CmockaCase.from_parent(self, name=f"{case}[{name}]", run=run)


def check_case(build, binary, case):
    result = run_binary(build.directory / "test-bin" / binary, tuple(build.environment().items()))
    if f"[  SKIPPED ] {case}\n" in result.stdout:
        pytest.skip(result.stdout)

    # A sanitizer can still fail the binary after its last case.
    another_failed = "[  FAILED  ]" in result.stdout
    if f"[       OK ] {case}\n" not in result.stdout or (result.returncode and not another_failed):
        pytest.fail(result.stdout, pytrace=False)


class CmockaCase(pytest.Item):
    def __init__(self, *, run, **arguments):
        super().__init__(**arguments)
        self.run = run

    def runtest(self):
        self.run()

    def reportinfo(self):
        return self.path, 0, self.name
