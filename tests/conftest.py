"""Fixtures for every test: a Strobo to run, and the drivers to run it on."""

import signal

import pytest

from support import drivers
from support.cmocka import CmockaFile
from support.display import x_server
from support.harness import ROOT, Build, Strobo

BUILDS = {
    "plain": Build(ROOT / "build", sanitized=False),
    "sanitized": Build(ROOT / "build-sanitized", sanitized=True),
}
CmockaFile.builds = BUILDS


def pytest_configure():
    # A shell ignores these in a background job, and the programs under test would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for number in (signal.SIGQUIT, signal.SIGHUP, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)


def pytest_collect_file(file_path, parent):
    if file_path.match("test_*.c"):
        return CmockaFile.from_parent(parent, path=file_path)


def open_build(name, directory):
    if not (BUILDS[name].directory / "bin" / "strobo").exists():
        pytest.skip(f"the {name} build is missing; ./dev test makes it")
    return Strobo(BUILDS[name], directory)


@pytest.fixture(params=BUILDS)
def strobo(request, tmp_path):
    """Each build in turn, on Debian's lavapipe."""
    harness = open_build(request.param, tmp_path)
    harness.environment.update(drivers.lavapipe("debian"))
    return harness


@pytest.fixture
def plain_strobo(tmp_path):
    """The plain build alone: for other people's programs, and for what sanitizers would distort."""
    harness = open_build("plain", tmp_path)
    harness.environment.update(drivers.lavapipe("debian"))
    return harness


@pytest.fixture(params=["plain-current", "sanitized-debian"])
def validated_strobo(request, tmp_path):
    """Each lavapipe in turn, with the validation layer beneath Strobo's. It prints to stdout."""
    build, driver = request.param.split("-")
    harness = open_build(build, tmp_path)
    harness.environment.update({**drivers.lavapipe(driver), **drivers.validation(driver)})
    return harness


@pytest.fixture(scope="session")
def display():
    """The variables that name an X server of the tests' own."""
    with x_server() as variables:
        yield variables


def pytest_unconfigure(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter and not hasattr(config, "workerinput"):
        count = {
            kind: len(reporter.stats.get(kind, []))
            for kind in ("passed", "failed", "error", "skipped")
        }
        failed = count["failed"] + count["error"]
        print(f"{count['passed']} passed, {failed} failed, {count['skipped']} skipped")
