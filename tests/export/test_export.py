"""`strobo export`, read back by other programs than Strobo."""

import ast
import csv
import json
import os
import resource
import signal
import sqlite3
from collections import defaultdict
from html.parser import HTMLParser
from pathlib import Path

import pytest

from support.foreign import chrome, row, write
from support.live import wait_until

TARGETS = ["perfetto", "chrome", "html", "sqlite", "csv"]
NASTY = '=cmd|"<script>alert(1)</script>\n\x1b[2J'


def event(number, kind, name, start, duration, frame=10, **more):
    times = dict(start_ns=start, duration_ns=duration)
    return row("event", id=number, queue=4, frame=frame, kind=kind, name=name, **times, **more)


ROWS = [
    row("process", id=1, pid=4242, name="game"),
    row("thread", id=2, process=1, tid=4243, name="render"),
    row("device", id=3, process=1, name="Some GPU"),
    row("queue", id=4, device=3, kind="graphics"),
    row("pipeline", id=5, name="clouds", hash="00000000000000ff"),
    row("frame", id=10, process=1, number=0, start_ns=0, duration_ns=1000),
    row("frame", id=11, process=1, number=1, start_ns=1000, duration_ns=1000),
    row("call", id=20, thread=2, frame=10, kind="submit", name="send", start_ns=5, duration_ns=10),
    event(32, "pass", "B", 500, 601, parent=30),
    event(30, "submit", "work", 100, 1001, call=20),
    event(31, "pass", "A", 100, 800, parent=30, pipeline=5),
    event(33, "pass", "NASTY", 1200, 7, frame=11),
    row("event", id=34, queue=4, frame=11, kind="copy", name="untimed"),
    row("counter", process=1, name="power", unit="W", time_ns=50, value=12.5),
    row("counter", process=1, name="power", unit="W", time_ns=1500, value=0.1),
]


@pytest.fixture
def trace(strobo):
    """One pass's name has quotes, a line end, markup, a formula and a byte that is not UTF-8."""
    name = json.dumps(NASTY).encode()[:-1] + b'\xff"'
    return write(strobo, chrome(*ROWS).encode().replace(b'"NASTY"', name))


def export(trace, target, *options, name="out", **more):
    result = trace.strobo.run("export", trace.path, "--to", target, "-o", name, *options, **more)
    return result.stderr if result.returncode else trace.strobo.directory / name


def decode_perfetto(strobo, path):
    """The packets, as protoc reads them. A field that the schema lacks would be a number."""
    folder = Path(__file__).parent
    with path.open("rb") as file:
        arguments = "--decode=perfetto.protos.Trace", f"-I{folder}", "perfetto.proto"
        text = strobo.execute("protoc", *arguments, stdin=file).stdout

    packets, stack = [], []
    for line in map(str.strip, text.splitlines()):
        key, _, value = line.partition(": ")
        assert not key[0].isdigit()
        if line == "}":
            stack.pop()
        elif value:
            stack[-1][key] = value if value.startswith("TYPE") else ast.literal_eval(value)
        else:
            message = {}
            (stack[-1].setdefault(line[:-2], []) if stack else packets).append(message)
            stack.append(message)
    return packets


def test_perfetto_gets_tracks_slices_flows_and_counters(strobo, trace):
    tracks, slices, flows, values, opened = {}, [], defaultdict(list), [], {}
    for packet in decode_perfetto(strobo, export(trace, "perfetto")):
        for track in packet.get("track_descriptor", []):
            (owner,) = track.get("process") or track.get("thread") or [track]
            name = owner.get("process_name") or owner.get("thread_name") or owner["name"]
            around = tracks[track["parent_uuid"]] if "parent_uuid" in track else ()
            tracks[track["uuid"]] = (*around, name)

        for item in packet.get("track_event", []):
            uuid, time = item["track_uuid"], packet["timestamp"]
            if item["type"] == "TYPE_COUNTER":
                values.append((tracks[uuid], time, item["double_counter_value"]))
            elif item["type"] == "TYPE_SLICE_BEGIN":
                assert all(end <= time for other, *_, end in slices if other == uuid)
                opened[uuid] = item["name"][:7], time
                flows[item.get("flow_ids")].append(item["name"])
            else:
                slices.append((uuid, *opened.pop(uuid), time))

    queue = "game", "Some GPU: graphics"
    assert [(tracks[uuid], *rest) for uuid, *rest in slices] == [
        (("game", "frames"), "frame 0", 0, 1000),
        (("game", "frames"), "frame 1", 1000, 2000),
        (("render", "calls"), "send", 5, 15),
        ((*queue, "submit"), "work", 100, 1101),
        ((*queue, "pass"), "A", 100, 900),
        ((*queue, "pass"), "B", 500, 1101),
        ((*queue, "pass"), NASTY[:7], 1200, 1207),
    ]
    assert flows[20] == ["send", "work"]
    assert values == [(("game", "power"), 50, 12.5), (("game", "power"), 1500, 0.1)]


def test_chrome_json_is_strict_and_overlapping_passes_have_their_own_rows(trace):
    events = json.loads(export(trace, "chrome").read_text(encoding="utf-8"))["traceEvents"]
    slices = {item["name"]: item for item in events if item["ph"] == "X"}

    assert (slices["B"]["pid"], slices["B"]["ts"], slices["B"]["dur"]) == (4242, 0.5, 0.601)
    assert slices["A"]["tid"] != slices["B"]["tid"]
    assert NASTY + "\ufffd" in slices
    assert [(item["ph"], item["tid"]) for item in events if item.get("id") == 20] == [
        ("s", slices["send"]["tid"]),
        ("f", slices["work"]["tid"]),
    ]
    assert [item["args"] for item in events if item["ph"] == "C"] == [
        {"value": 12.5},
        {"value": 0.1},
    ]


def test_each_gpu_and_device_has_its_own_counter_track(strobo):
    owners = dict(gpu="left"), dict(gpu="right"), dict(device=3), dict(device=6)
    counters = [row("counter", name="load", time_ns=50, value=1, **owner) for owner in owners]
    trace = write(strobo, chrome(*ROWS[:3], row("device", id=6, process=1), *counters))
    titles = ["left: load", "right: load", "load", "load"]

    packets = decode_perfetto(strobo, export(trace, "perfetto"))
    tracks = [track for packet in packets for track in packet.get("track_descriptor", [])]
    assert [track["name"] for track in tracks if "counter" in track] == titles

    events = json.loads(export(trace, "chrome", name="json").read_text())["traceEvents"]
    drawn = {(item["name"], item.get("id")) for item in events if item["ph"] == "C"}
    assert sorted(name for name, _ in drawn) == sorted(titles)


def test_a_recording_comes_back_from_chrome_json_and_sqlite_unchanged(strobo):
    demo = strobo.build.directory / "bin" / "strobo-demo", "--frames", 3, "--size", "32x32"
    original = strobo.record(*demo, options=["--detail", "draws"])
    reopened = strobo.open(export(original, "chrome"))
    database = sqlite3.connect(export(original, "sqlite", name="out.db"))

    for table in ("event", "call", "frame", "pipeline", "resource", "binding", "barrier"):
        sql = f"SELECT * FROM {table} ORDER BY 1, 2, 3, 4, 5"
        rows = original.rows(sql)
        assert rows and reopened.rows(sql) == rows == database.execute(sql).fetchall()


def test_csv_has_a_file_for_each_table_and_no_formula(trace):
    def read(table):
        with (folder / f"{table}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    folder = export(trace, "csv")
    events = {item["id"]: item for item in read("event")}

    assert events["33"]["name"] == "'" + NASTY.replace("\x1b", "\\x1b") + "\\xff"
    assert (events["34"]["kind"], events["34"]["start_ns"]) == ("copy", "")
    assert read("pipeline")[0]["hash"] == "00000000000000ff"
    assert read("snapshot") == []


def test_the_html_report_stands_alone_and_names_stay_text(trace):
    class Page(HTMLParser):
        tags, text = set(), ""

        def handle_starttag(self, tag, attributes):
            self.tags.add(tag)
            assert not {"src", "href"} & set(dict(attributes))

        def handle_data(self, data):
            self.text += data

    page = Page()
    page.feed(export(trace, "html").read_text(encoding="utf-8"))

    assert {"svg", "table"} <= page.tags and "script" not in page.tags
    assert "<script>alert(1)</script>" in page.text and "Some GPU" in page.text


def test_frames_keeps_their_work_and_what_it_refers_to(trace):
    part = trace.strobo.open(export(trace, "chrome", "--frames", "1"))

    assert part.column("SELECT number FROM frame") == [1]
    assert part.column("SELECT id FROM event ORDER BY 1") == [33, 34]
    assert part.column("SELECT value FROM counter") == [0.1]
    assert part.column("SELECT name FROM device") == ["Some GPU"]


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


@pytest.mark.parametrize("target", TARGETS)
def test_a_failed_export_leaves_things_as_they_were(strobo, target):
    def contents():
        return {path: path.is_dir() or path.read_bytes() for path in strobo.directory.rglob("*")}

    trace = strobo.record("true")
    export(trace, target, name="old")
    before = contents()

    for name in ("old", "new"):
        limited = dict(status=None, preexec_fn=limit_file_size)
        if target != "perfetto":
            assert "cannot write" in export(trace, target, name=name, **limited)
        assert "no frames" in export(trace, target, "--frames", "1", name=name, status=2)
    assert contents() == before


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_export_leaves_things_as_they_were(strobo, trace, ending):
    """A pipe in the place of a table holds the export up, after it has written those before."""
    folder = strobo.directory / "tables"
    folder.mkdir()
    (folder / "process.csv").write_text("old")
    os.mkfifo(folder / "event.csv")

    with strobo.start(strobo.path, "export", trace.path, "--to", "csv", "-o", folder) as exporting:
        wait_until((folder / "call.csv").exists)
        while exporting.poll() is None:
            exporting.send_signal(ending)

    assert exporting.returncode == -ending
    assert sorted(path.name for path in folder.iterdir()) == ["event.csv", "process.csv"]
    assert (folder / "process.csv").read_text() == "old"


def test_an_export_can_be_piped_but_never_replaces_its_input(strobo, trace):
    piped = strobo.run("export", trace.path, "--to", "chrome", "-o", "-").stdout

    assert piped == export(trace, "chrome").read_text()
    assert "No space left" in export(trace, "perfetto", name="/dev/full", status=2)
    assert "the file being exported" in export(trace, "chrome", name=trace.path, status=2)
    assert "needs --to" in strobo.run("export", trace.path, status=2).stderr
