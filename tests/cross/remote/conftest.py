"""The tests' sshd on loopback, with its own keys, user and home. Their ssh calls it `board`."""

import os
import socket
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from support import drivers
from support.containers import require_bubblewrap
from support.harness import ROOT
from support.live import wait_until

OPENSSH = ROOT / ".deps" / "native"
LIBRARIES = f"{OPENSSH}/usr/lib/x86_64-linux-gnu:{OPENSSH}/lib/x86_64-linux-gnu"


@dataclass
class Board:
    home: Path
    scratch: Path  # its TMPDIR
    tools: Path  # holds the `ssh` that knows of it


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def make_keys(directory):
    for name in ("host", "user"):
        command = [OPENSSH / "usr/bin/ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", name]
        subprocess.run(command, cwd=directory, env={"LD_LIBRARY_PATH": LIBRARIES}, check=True)
    (directory / "known_hosts").write_text("board " + (directory / "host.pub").read_text())


def configure_server(directory, board, port):
    variables = {
        "PATH": f"{board.home}/bin:{ROOT}/build/bin:/usr/bin:/bin",
        "TMPDIR": board.scratch,
        "LP_NUM_THREADS": 1,
        "LSAN_OPTIONS": "detect_leaks=0",
        **drivers.lavapipe("debian"),
    }
    (directory / "passwd").write_text(f"pi:x:1000:1000::{board.home}:/bin/sh\n")
    (directory / "sshd_config").write_text(
        f"""
        ListenAddress 127.0.0.1:{port}
        HostKey {directory}/host
        AuthorizedKeysFile {directory}/user.pub
        PasswordAuthentication no
        DisableForwarding yes
        StrictModes no
        PidFile none
        SetEnv {" ".join(f"{name}={value}" for name, value in variables.items())}
        """
    )


def configure_client(directory, board, port):
    (directory / "ssh_config").write_text(
        f"""
        Host stranger
            User nobody
        Host *
            HostName 127.0.0.1
            Port {port}
            User pi
            HostKeyAlias board
            KexAlgorithms curve25519-sha256
            IdentityFile {directory}/user
            IdentitiesOnly yes
            IdentityAgent none
            UserKnownHostsFile {directory}/known_hosts
            GlobalKnownHostsFile none
            UpdateHostKeys no
            BatchMode yes
        """
    )
    wrapper = board.tools / "ssh"
    command = f"{OPENSSH}/usr/bin/ssh -F {directory}/ssh_config"
    wrapper.write_text(f'#!/bin/sh\nLD_LIBRARY_PATH={LIBRARIES} exec {command} "$@"\n')
    wrapper.chmod(0o755)


@pytest.fixture(scope="session")
def board(tmp_path_factory):
    if not (OPENSSH / "usr/sbin/sshd").exists():
        pytest.skip("OpenSSH is not unpacked; ./dev test tests/cross does that")
    require_bubblewrap()

    directory = tmp_path_factory.mktemp("ssh")
    board = Board(*map(tmp_path_factory.mktemp, ("home", "scratch", "tools")))
    port = free_port()
    make_keys(directory)
    configure_server(directory, board, port)
    configure_client(directory, board, port)

    command = [
        *("bwrap", "--unshare-user", "--uid", "1000", "--gid", "1000", "--die-with-parent"),
        *("--dev-bind", "/", "/", "--ro-bind", directory / "passwd", "/etc/passwd"),
        *(
            OPENSSH / "usr/sbin/sshd",
            "-D",
            "-f",
            directory / "sshd_config",
            "-E",
            directory / "log",
        ),
    ]
    with subprocess.Popen(
        command, env={"PATH": os.environ["PATH"], "LD_LIBRARY_PATH": LIBRARIES}
    ) as server:
        try:
            wait_until(lambda: is_listening(port))
            yield board
        finally:
            server.terminate()
