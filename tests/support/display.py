"""An X server of our own."""

import contextlib
import os
import subprocess


@contextlib.contextmanager
def x_server():
    """Yields the variables that name it."""
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1280x720x24", "-noreset"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        try:
            os.close(writer)
            with os.fdopen(reader) as numbers:
                yield {"DISPLAY": f":{int(numbers.readline())}"}
        finally:
            server.terminate()
