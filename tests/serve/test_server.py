"""Whom `strobo view` answers, and with what."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from support.scribe import MS, Script
from support.viewer import serving

HOSTILE = '</script><img src=x onerror="alert(1)">\n\\\x1b[31m \u2028 ☃'
ROUTES = ["/", "/page.js", "/page.css", "/api/trace", "/api/report", "/api/query", "/api/image"]


@pytest.fixture
def trace(strobo):
    script = Script()
    script.event("pass", 1 * MS, 3 * MS, name=HOSTILE)
    script.event("pass", 5 * MS, 1 * MS, name="cheap")
    return script.write(strobo)


@pytest.fixture
def viewer(trace):
    with serving(trace) as running:
        yield running


def test_it_listens_on_loopback_alone(viewer):
    sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    listening = [local for _, local, _, state, *_ in sockets if state == "0A"]
    assert [local for local in listening if local.endswith(f":{viewer.port:04X}")] == [
        f"0100007F:{viewer.port:04X}"
    ]


def test_each_run_has_a_token_of_its_own(trace, viewer):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[0-9a-f]{32}", viewer.address)
    with serving(trace) as other:
        assert viewer.request("/", token=other.token).status == 403


def test_every_route_needs_the_whole_token(viewer):
    for path in ROUTES:
        for token in (None, "", viewer.token[:-1], viewer.token + "0", "0" * 32):
            reply = viewer.request(path, token=token, view="passes")
            assert (reply.status, set(reply.json())) == (403, {"cause", "cure"})


def test_the_host_must_name_loopback_on_any_port(viewer):
    allowed = ["localhost:9000", "127.0.0.1:1", "[::1]:8080", "LOCALHOST"]
    refused = ["example.test", "localhost.example.test", "127.0.0.1.test:80", "localhost:1@x", ""]
    statuses = [viewer.request("/", headers={"Host": host}).status for host in allowed + refused]
    assert statuses == [200] * len(allowed) + [403] * len(refused)


def test_the_origin_must_be_the_host(viewer):
    def status(origin):
        return viewer.request("/", headers={"Host": "localhost:9000", "Origin": origin}).status

    assert status("http://localhost:9000") == 200
    for origin in ("http://localhost:9001", "http://example.test", "null", "localhost:9000"):
        assert status(origin) == 403


def test_no_file_is_served(trace, viewer):
    for path in (f"/{trace.path.name}", str(trace.path), "/../rows", "/%2e%2e/rows", "/api"):
        assert viewer.request(path).status == 404
    assert viewer.request("/api/snapshot", name="x", time_ns=0).status == 404


def test_the_page_may_load_only_its_own_files(viewer):
    reply = viewer.request("/")
    policy = reply.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and "*" not in policy
    assert reply.headers["X-Content-Type-Options"] == "nosniff"
    assert f'src="page.js?token={viewer.token}"'.encode() in reply.body


def test_a_view_comes_with_titles_units_and_what_was_left_out(viewer):
    reply = viewer.view("passes", limit=1)
    table = reply.table("passes")
    assert {"key": "total_ns", "title": "Total", "unit": "duration"} in table["columns"]
    assert table["omitted"] == 1
    assert [(row["name"], row["total_ns"]) for row in reply.rows("passes")] == [(HOSTILE, 3 * MS)]


def test_a_wrong_question_gets_its_cause(viewer):
    for reply, cause in (
        (viewer.view("nothing"), "no view called 'nothing'"),
        (viewer.view("passes", colour="red"), "no option --colour"),
        (viewer.view("timeline", **{"from": "2ms", "to": "1ms"}), "is empty"),
        (viewer.view("timeline", width="wide"), "wide"),
        (viewer.request("/api/query"), "lacks `sql`"),
    ):
        assert reply.status == 400
        assert cause in reply.json()["cause"]


def test_sql_reads_and_does_nothing_else(trace, viewer):
    reply = viewer.query("SELECT sum(duration_ns) AS ns, 9007199254740993 AS big FROM event")
    assert reply.rows("rows") == [{"ns": 4 * MS, "big": "9007199254740993"}]

    other = trace.path.with_name("other.db")
    for sql in ("DELETE FROM event", f"ATTACH '{other}' AS other", f"VACUUM INTO '{other}'"):
        assert viewer.query(sql).status == 400
    assert not other.exists()


ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT {} FROM n"


def test_sql_has_limits_on_rows_and_values(viewer):
    reply = viewer.query(ENDLESS.format("i"))
    assert len(reply.rows("rows")) == 10_000
    assert "first 10,000 rows" in reply.json()["notes"][0]
    assert "too big" in viewer.query("SELECT hex(zeroblob(100000000))").json()["cause"]


def test_an_endless_query_is_stopped_and_holds_up_no_zooming(plain_strobo):
    with serving(Script().write(plain_strobo)) as viewer, ThreadPoolExecutor() as pool:
        endless = pool.submit(viewer.query, ENDLESS.format("count(*)"))
        for _ in range(5):
            time.sleep(0.05)
            assert viewer.view("timeline").status == 200
        assert not endless.done()
        assert "stopped after" in endless.result().json()["cause"]
        assert viewer.query("SELECT 1").status == 200


def test_a_snapshot_is_kept_beside_the_trace(trace):
    before = trace.path.read_bytes()
    with serving(trace) as viewer:
        for name, time_ns in (("<b>kept</b>", 2 * MS), ("dropped", 3 * MS)):
            assert viewer.request("/api/snapshot", "POST", name=name, time_ns=time_ns).status == 200
        assert viewer.request("/api/snapshot", "DELETE", name="dropped").status == 200

    rows = trace.view("snapshots")["snapshots"]
    assert [(row["name"], row["time_ns"]) for row in rows] == [("<b>kept</b>", 2 * MS)]
    assert trace.path.read_bytes() == before


def test_only_two_runs_can_be_compared_and_either_can_be_asked_about(strobo, trace, viewer):
    assert "strobo view BASE NEW" in viewer.request("/api/compare").json()["cure"]

    new = strobo.open(trace.path.rename(trace.path.with_name("new")))
    with serving(new, base=Script().write(strobo)) as pair:
        assert [row["outcome"] for row in pair.request("/api/compare").rows("passes")] == [
            "appeared"
        ] * 2
        assert [len(pair.view("events", run=run).rows("events")) for run in ("base", "new")] == [
            0,
            2,
        ]
        assert pair.request("/api/compare", run="base").status == 400
        assert pair.request("/api/compare", token=None).status == 403


def test_a_port_is_used_or_refused_with_the_reason(trace):
    with serving(trace) as viewer:
        port = viewer.port
        refusal = trace.strobo.run("view", trace.path, "--port", port, status=2).stderr
        assert f"cannot listen on port {port}" in refusal
    with serving(trace, ("--no-browser", "--port", port)) as viewer:
        assert viewer.port == port
    assert "65535" in trace.strobo.run("view", trace.path, "--port", 70000, status=2).stderr


def test_the_browser_is_opened_unless_declined(trace, tmp_path):
    opened = tmp_path / "opened"
    opener = tmp_path / "xdg-open"
    opener.write_text('#!/bin/sh\necho "$1" >> opened\n')
    opener.chmod(0o755)
    desktop = {"PATH": str(tmp_path), "DISPLAY": ":none"}

    with serving(trace, env=desktop) as declined:
        assert declined.request("/").status == 200
    with serving(trace, (), env=desktop) as viewer:
        deadline = time.monotonic() + 30
        while not (opened.exists() and opened.read_text()) and time.monotonic() < deadline:
            time.sleep(0.01)
    assert opened.read_text() == f"{viewer.address}\n"
