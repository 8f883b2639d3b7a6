"""A running `strobo view`, and requests to it."""

import contextlib
import http.client
import json
import signal
from dataclasses import dataclass
from urllib.parse import parse_qs, urlencode, urlsplit


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self):
        return json.loads(self.body)

    def table(self, key):
        (table,) = [table for table in self.json()["tables"] if table["key"] == key]
        return table

    def rows(self, key):
        table = self.table(key)
        keys = [column["key"] for column in table["columns"]]
        return [dict(zip(keys, row, strict=True)) for row in table["rows"]]


class Viewer:
    def __init__(self, address):
        self.address = address
        self.port = urlsplit(address).port
        (self.token,) = parse_qs(urlsplit(address).query)["token"]

    def request(self, path, method="GET", headers=None, **options):
        """Sends the token, unless the options hold another or None."""
        options = {"token": self.token, **options}
        query = urlencode({name: value for name, value in options.items() if value is not None})
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        with contextlib.closing(connection):
            connection.request(method, f"{path}?{query}", headers=headers or {})
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())

    def view(self, view, **options):
        return self.request("/api/report", view=view, **options)

    def query(self, sql):
        return self.request("/api/query", sql=sql)


@contextlib.contextmanager
def serving(trace, options=("--no-browser",), env=None, base=None):
    """Stops the server with Ctrl+C, which must end it cleanly."""
    strobo = trace.strobo
    paths = [base.path, trace.path] if base else [trace.path]
    with strobo.start(strobo.path, "view", *paths, *options, env=env) as server:
        try:
            address = server.stdout.readline().strip()
            assert address, server.stderr.read()
            yield Viewer(address)
        finally:
            server.send_signal(signal.SIGINT)
            stdout, stderr = server.communicate(timeout=60)
    assert (server.returncode, stdout) == (0, ""), stderr
