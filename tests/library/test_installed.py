"""libstrobo, the man page and the completions, as an installation has them."""

import os
import pty
import re
import select
import time

import pytest

from support.foreign import write
from support.harness import ROOT

EXAMPLE = ROOT / "docs" / "example"
LOG = "fps,frametime\n50,20\n25,40\n50,20\n"


@pytest.fixture
def prefix(plain_strobo):
    path = plain_strobo.directory / "prefix"
    for folder in ("library", "manual"):
        built = plain_strobo.build.directory / "src" / folder
        plain_strobo.execute("cmake", "--install", built, "--prefix", path)
    plain_strobo.environment["PATH"] += f":{plain_strobo.path.parent}"
    return path


def test_the_example_builds_with_pkg_config(plain_strobo, prefix):
    search = {"PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")}
    flags = plain_strobo.execute("pkg-config", "--cflags", "--libs", "strobo", env=search).stdout
    plain_strobo.execute("cc", EXAMPLE / "slowest_frame.c", *flags.split())

    log = write(plain_strobo, LOG).path
    result = plain_strobo.execute("./a.out", log, env={"LD_LIBRARY_PATH": str(prefix / "lib")})
    assert result.stdout == "frame 1 took 40.00 ms\n"


def test_the_example_builds_with_cmake(plain_strobo, prefix):
    plain_strobo.execute("cmake", "-S", EXAMPLE, "-B", "b", "-GNinja", f"-Dstrobo_ROOT={prefix}")
    plain_strobo.execute("cmake", "--build", "b")

    result = plain_strobo.execute("b/slowest-frame", write(plain_strobo, LOG).path)
    assert result.stdout == "frame 1 took 40.00 ms\n"


def test_the_library_exports_only_what_its_header_declares(plain_strobo, prefix):
    listing = plain_strobo.execute("nm", "-Dj", "--defined-only", prefix / "lib/libstrobo.so")
    header = (prefix / "include/strobo/trace.h").read_text()
    assert set(listing.stdout.split()) == set(re.findall(r"(strobo_\w+)\(", header))


def test_the_man_page_has_every_option_of_every_command(plain_strobo, prefix):
    page = prefix / "share/man/man1/strobo.1"
    result = plain_strobo.execute("groff", "-man", "-Tascii", "-P-cbou", "-ww", "-rLL=200n", page)
    sections = dict(re.findall(r"^   strobo (\w+) (.*?)Example:", result.stdout, re.M | re.S))
    commands = re.findall(r"^  (?!strobo)(\w+) ", plain_strobo.run("--help").stdout, re.M)

    assert result.stderr == ""
    assert list(sections) == commands
    for command in commands:
        explained = plain_strobo.run(command, "--help").stdout.split("Example:")[0]
        assert set(re.findall(r"--[\w-]+", explained)) == set(
            re.findall(r"--[\w-]+", sections[command])
        )


def press_tab(strobo, shell, set_up, typed, wanted):
    """Types into a real shell, and returns its screen once that shows what is wanted."""
    keyboard, terminal = pty.openpty()
    streams = dict(stdin=terminal, stdout=terminal, stderr=terminal)
    command = "setsid", "--ctty", *shell
    with strobo.start(*command, env={"TERM": "dumb", "HOME": "."}, **streams) as process:
        os.write(keyboard, f"{set_up}\n{typed}\t".encode())
        screen = ""
        deadline = time.monotonic() + 30
        while wanted not in screen and time.monotonic() < deadline:
            if select.select([keyboard], [], [], 0.1)[0]:
                screen += os.read(keyboard, 4096).decode(errors="replace")
        process.kill()
    os.close(keyboard)
    os.close(terminal)
    return screen


TYPED = {
    "strobo expo": "export",
    "strobo compare a b --fail-a": "--fail-above",
    "strobo export run --to perf": "perfetto",
    "strobo report --format json run summ": "summary",
    "strobo report my-r": "my-run.strobo",
}


@pytest.mark.parametrize("typed, wanted", TYPED.items())
def test_shells_complete_commands_options_choices_views_and_files(
    plain_strobo, prefix, typed, wanted
):
    (plain_strobo.directory / "my-run.strobo").touch()
    bash = f"source {prefix}/share/bash-completion/completions/strobo"
    zsh = f"fpath+={prefix}/share/zsh/site-functions; autoload compinit; compinit -uD"
    fish = f"source {prefix}/share/fish/vendor_completions.d/strobo.fish; complete -C '{typed}'"
    line = typed.rsplit(" ", 1)[0]

    assert wanted in plain_strobo.execute("fish", "-Nc", fish, env={"HOME": "."}).stdout.split()
    for shell, set_up in ((["bash", "--norc"], bash), (["zsh", "-f"], zsh)):
        assert wanted in press_tab(plain_strobo, shell, set_up, typed, f"{line} {wanted}")
