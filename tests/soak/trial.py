"""Runs a case with and without Strobo, and tells its own flakiness from Strobo's doing."""

import contextlib
import json
import os
import re
import signal
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass, field, replace
from pathlib import Path

RETRIES = 12
SCRIBBLED_HEAP = {"MALLOC_PERTURB_": "55"}  # glibc then fills what is freed, or not yet written

# How many times a plain run's allowance of CPU time a recorded one has. Some tests end tens of
# thousands of passes in a captured frame, and each is copied.
RECORDED_SLOWDOWN = 100
HANG_SECONDS = 240  # on top of that, by the clock

GAPS = """SELECT message FROM notice WHERE topic = 'missing'
          UNION SELECT 'Lost: ' || what FROM loss"""


@dataclass
class Run:
    status: int
    lines: list
    log: str = ""
    events: int = 0  # in the trace
    gaps: list = field(default_factory=list)  # what it says is missing or lost

    @property
    def result(self):
        return {"status": self.status, "lines": self.lines}


def wait_for(process, seconds, interrupted):
    deadline = time.monotonic() + seconds
    while process.poll() is None and time.monotonic() < deadline:
        if interrupted.wait(0.005):
            raise KeyboardInterrupt


def execute(command, environment, directory, cpu_seconds, interrupted):
    """The status as a shell gives it, stdout and stderr. No process outlives the command."""
    limited = ["prlimit", "--core=0", f"--cpu={cpu_seconds}", *map(str, command)]
    with open(directory / "stdout", "wb") as stdout, open(directory / "stderr", "wb") as stderr:
        streams = {"stdin": subprocess.DEVNULL, "stdout": stdout, "stderr": stderr}
        process = subprocess.Popen(
            limited, env=environment, cwd=directory, start_new_session=True, **streams
        )
    try:
        wait_for(process, cpu_seconds + HANG_SECONDS, interrupted)
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)

    status = process.wait()
    output = [(directory / name).read_text(errors="replace") for name in ("stdout", "stderr")]
    return status if status >= 0 else 128 - status, *output


@dataclass
class Rig:
    """A Strobo, and the environment that cases run in."""

    strobo: Path
    environment: dict
    interrupted: threading.Event = field(default_factory=threading.Event)  # ends every run

    def run(self, case, mode=None):
        """Plain, unless a mode is given. Each run has a new home folder."""
        with tempfile.TemporaryDirectory(prefix="strobo-soak-") as home:
            directory = Path(home)
            for name, content in case.files.items():
                (directory / name).write_bytes(content)

            environment = {**self.environment, "HOME": home, "XDG_RUNTIME_DIR": home, **case.env}
            command, cpu_seconds = case.command, case.cpu_seconds
            if mode:
                record = [self.strobo, "record", "-o", "run.strobo", *case.options(mode)]
                command, cpu_seconds = [*record, "--", *command], cpu_seconds * RECORDED_SLOWDOWN

            status, stdout, stderr = execute(
                command, environment, directory, cpu_seconds, self.interrupted
            )
            run = Run(status, case.read_result(stdout, directory), stdout[-2000:] + stderr[-2000:])
            if mode:
                self.read_trace(run, directory / "run.strobo")
            return run

    def read_trace(self, run, path):
        """A trace without a summary changes the result too."""
        summary = subprocess.run([self.strobo, "report", path], capture_output=True)
        if summary.returncode:
            run.lines = [*run.lines, f"strobo report ended with {summary.returncode}"]
            return
        (run.events,) = self.column(path, "SELECT count(*) FROM event")
        run.gaps = sorted({re.sub("[0-9a-f]{16}", "HASH", gap) for gap in self.column(path, GAPS)})

    def column(self, path, query):
        output = subprocess.check_output([self.strobo, "query", path, query, "--format", "json"])
        return [value for row in json.loads(output) for value in row.values()]

    def judge(self, case, mode, plain):
        run = self.run(case, mode)
        if run.result == plain:
            return {"verdict": "same", "events": run.events, "gaps": run.gaps}
        if case.fault_is_masked and plain["status"] and not run.status:
            return {"verdict": "masked", "events": run.events}

        return {"verdict": self.blame(case, plain), **run.result, "log": run.log}

    def blame(self, case, plain):
        """For a result that is not the plain one: `changed`, unless plain ones differ too."""
        if any(self.run(case).result != plain for _ in range(RETRIES)):
            return "flaky"
        scribbled = replace(case, env={**case.env, **SCRIBBLED_HEAP})
        return "changed" if self.run(scribbled).result == plain else "unsound"
