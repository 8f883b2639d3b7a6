"""Runs a built Strobo as a user would."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT.parent / "shared" / "samples"
UNSUPPORTED = 77  # a test program's status when the driver lacks what it needs


@dataclass
class Build:
    directory: Path
    sanitized: bool

    def environment(self):
        kept = ("PATH", "HOME", "LANG", "TMPDIR")
        variables = {name: os.environ[name] for name in kept if name in os.environ}
        variables["LP_NUM_THREADS"] = "1"
        if self.sanitized:
            # The probe is preloaded, and so comes before the sanitizer's own library.
            variables["ASAN_OPTIONS"] = "verify_asan_link_order=0:exitcode=99"
            variables["UBSAN_OPTIONS"] = "print_stacktrace=1:exitcode=99"
        return variables


class Strobo:
    """One build, working in a directory of the test's own."""

    def __init__(self, build, directory):
        self.build = build
        self.directory = directory
        self.path = build.directory / "bin" / "strobo"
        self.environment = build.environment()
        self.recordings = 0

    def program(self, name):
        return self.build.directory / "test-bin" / name

    def library(self, name):
        return self.build.directory / "test-lib" / name

    def start(self, *command, env=None, **options):
        """Starts any command in the test's environment and directory."""
        streams = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        }
        return subprocess.Popen(
            [word if isinstance(word, bytes) else str(word) for word in command],
            env={**self.environment, **(env or {})},
            cwd=self.directory,
            errors="replace",
            **{**streams, **options},
        )

    def execute(self, *command, status=0, timeout=120, **options):
        """Runs any command, and checks its status unless that is None."""
        with self.start(*command, **options) as process:
            try:
                stdout, stderr = process.communicate(timeout=timeout)
            except subprocess.TimeoutExpired:
                process.kill()
                raise

        if process.returncode == UNSUPPORTED:
            pytest.skip(f"the driver lacks something: {stderr.strip()}")
        assert status is None or process.returncode == status, f"{stdout}\n{stderr}"
        return subprocess.CompletedProcess(command, process.returncode, stdout, stderr)

    def run(self, *arguments, **options):
        return self.execute(self.path, *arguments, **options)

    def record(self, *program, options=(), env=None, **more):
        """Drivers leak by design, so leaks are not looked for in a recorded program."""
        self.recordings += 1
        path = self.directory / f"run{self.recordings}.strobo"
        env = {"LSAN_OPTIONS": "detect_leaks=0", **(env or {})}
        result = self.run("record", "-o", path, *options, "--", *program, env=env, **more)
        return Trace(self, path, result)

    def open(self, path):
        return Trace(self, path, None)


@dataclass
class Trace:
    strobo: Strobo
    path: Path
    recording: subprocess.CompletedProcess

    def query(self, sql):
        return json.loads(self.strobo.run("query", self.path, sql, "--format", "json").stdout)

    def rows(self, sql):
        return [tuple(row.values()) for row in self.query(sql)]

    def column(self, sql):
        return [value for (value,) in self.rows(sql)]

    def value(self, sql):
        (value,) = self.column(sql)
        return value

    def view(self, *arguments):
        return json.loads(self.text(*arguments, "--format", "json"))

    def text(self, *arguments):
        return self.strobo.run("report", self.path, *arguments).stdout


def sample(relative):
    path = SAMPLES / relative
    if not path.exists():
        pytest.skip(f"the sample {relative} is not beside the checkout")
    return path
