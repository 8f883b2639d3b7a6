"""Watches and steers a recording while it runs."""

import contextlib
import os
import re
import signal
import subprocess
import time
from dataclasses import dataclass

from support.harness import Trace
from support.vulkan import mock_driver


def wait_until(condition, patience=60):
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


def count_so_far(trace, rows):
    """How many of `rows`, such as "event WHERE kind = 'draw'", a growing trace holds."""
    sql = f"SELECT count(*) FROM {rows}"
    result = trace.strobo.run("query", trace.path, sql, "--format", "csv", status=None)
    return int(result.stdout.split()[-1]) if result.returncode == 0 else 0


@dataclass
class LiveRecording:
    recorder: subprocess.Popen
    trace: Trace

    def run_frames(self, count):
        """Returns once the program has run that many more frames, of one dispatch each."""
        print(count, file=self.recorder.stdin, flush=True)
        assert any(line == "done\n" for line in self.recorder.stdout), "the program has gone"

    def ctl(self, *words, status=0):
        command = ("ctl", *words, "--process", self.recorder.pid)
        return self.trace.strobo.run(
            *command, env={"TMPDIR": self.trace.path.parent}, status=status
        )

    def hear(self, pattern):
        """Waits for the recorder to say something, and returns the match."""
        for line in self.recorder.stderr:
            if match := re.search(pattern, line):
                return match
        raise AssertionError(f"the recorder ended without saying {pattern}")

    def interrupt(self):
        self.recorder.terminate()
        return self.finish()

    def finish(self):
        """Lets the program end, and returns the rest of its output and the recorder's."""
        return self.recorder.communicate(timeout=60)


@contextlib.contextmanager
def live_recording(strobo, path="live.strobo", options=(), program=None, env=None):
    """Records in a process group of its own; by default, a program on the mock driver."""
    trace = strobo.open(strobo.directory / path)
    env = {"LSAN_OPTIONS": "detect_leaks=0", "TMPDIR": strobo.directory, **(env or {})}
    if not program:
        program = (strobo.program("vulkan-scenes"), "on-demand")
        env.update(mock_driver(strobo))
    command = (strobo.path, "record", "-o", trace.path, *options, "--", *program)

    with strobo.start(*command, env=env, stdin=subprocess.PIPE, start_new_session=True) as recorder:
        try:
            yield LiveRecording(recorder, trace)
        finally:
            if recorder.poll() is None:
                os.killpg(recorder.pid, signal.SIGKILL)


def endless_demo(strobo, *options):
    return (strobo.path.with_name("strobo-demo"), "--size", "32x18", "--frames", 10**6, *options)
