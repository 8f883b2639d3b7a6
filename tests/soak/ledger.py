"""Results by key, in a file of JSON lines that an interrupted soak can go on with."""

import contextlib
import json
import threading


class Ledger(dict):
    def __init__(self, path):
        self.path = path
        self.lock = threading.Lock()
        path.touch()
        for line in path.read_text().splitlines():
            with contextlib.suppress(json.JSONDecodeError):  # cut short by a kill
                self.update([json.loads(line)])

    def add(self, key, value):
        self[key] = value
        with self.lock, self.path.open("a") as file:
            file.write(f"\n{json.dumps([key, value])}")

    def forget(self):
        self.clear()
        self.path.write_text("")
