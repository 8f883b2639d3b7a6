"""A made-up /proc and /sys, and a source of counters that reads them a step at a time."""

import contextlib
import json
import subprocess
from collections import namedtuple

SOURCES = "own process drm sensors nvml cupti".split()
PID = 4000

Sample = namedtuple("Sample", "process gpu name unit time_ns duration_ns value")


class Machine:
    def __init__(self, strobo):
        self.strobo = strobo
        self.root = strobo.directory / "root"
        self.complaints = ""

    def write(self, folder, files):
        for name, content in files.items():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"{content}\n")

    def link(self, path, target):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.symlink_to(target)

    def gpu(self, driver, address, files=None, nodes=("renderD128",)):
        """Returns its folder."""
        folder = self.root / "sys/devices" / address
        drivers = self.root / "sys/bus/drivers"
        (drivers / driver).mkdir(parents=True, exist_ok=True)
        self.link(folder / "driver", drivers / driver)
        self.write(folder, files or {})
        for node in nodes:
            self.link(self.root / "sys/class/drm" / node / "device", folder)
        return folder

    def hold(self, number, path="/dev/dri/renderD128", pid=PID):
        self.link(self.root / f"proc/{pid}/fd/{number}", path)

    def fdinfo(self, number, text, pid=PID):
        usual = "pos:\t0\nflags:\t02100002\nmnt_id:\t24\nino:\t1045\n"
        lines = "\n".join(line.strip() for line in text.strip().splitlines())
        self.write(self.root / f"proc/{pid}/fdinfo", {str(number): usual + lines})

    @contextlib.contextmanager
    def reading(self, source, pids=(PID,), env=None):
        """Gives a function that takes "follow" or a time, and returns the samples."""
        command = (self.strobo.program("counter-reader"), SOURCES.index(source), self.root, *pids)
        with self.strobo.start(*command, stdin=subprocess.PIPE, env=env) as reader:

            def step(order):
                print(order, file=reader.stdin, flush=True)
                samples, complaints = json.loads(reader.stdout.readline() or reader.stderr.read())
                self.complaints += " ".join(complaints).strip()
                return [Sample(*sample) for sample in samples]

            step("follow")
            yield step
            _, errors = reader.communicate()
        assert reader.returncode == 0, errors


def values(samples):
    """By name, which each may have only once."""
    found = {sample.name: sample.value for sample in samples}
    assert len(found) == len(samples)
    return found
