"""Bubblewrap, for programs that must see another machine than this one."""

import subprocess

import pytest


def require_bubblewrap():
    attempt = ["bwrap", "--unshare-user", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    result = subprocess.run(attempt, capture_output=True, text=True)
    if result.returncode:
        pytest.skip(f"no container can be made here: {result.stderr.strip()}")
