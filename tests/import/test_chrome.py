"""Chrome's JSON format, and PyTorch's use of it."""

import gzip
import json
import os
import pty

import pytest

from support.foreign import chrome, complete, refusal, write
from support.harness import sample

NVIDIA = "kineto/benchmark_result_2869224_1695835535_trace.json.gz"
AMD = "kineto/mi250_minitoy_train_ROCm6_2_kineto.json.gz"
ZONE_SQL = "SELECT name, start_ns, duration_ns FROM zone ORDER BY start_ns"


@pytest.mark.parametrize(
    "name, device, kinds, kernels, busy, span, streams",
    [
        (NVIDIA, ("cuda", "NVIDIA A100-PG509-200"),
         [("clear", 3, 8000, 21_760), ("copy", 16, 55_503_000, 244_403_360),
          ("dispatch", 79, 10_692_000, None)], 16, 66_141_000, 12_920_244_000, [7, 91]),
        (AMD, ("hip", "AMD Radeon Graphics"),
         [("copy", 2, 38_161, None), ("dispatch", 14, 110_881, None)],
         12, 149_042, 8_911_887, [16]),
    ],
)  # fmt: skip
def test_the_samples_give_their_figures(strobo, name, device, kinds, kernels, busy, span, streams):
    trace = strobo.open(sample(name))
    by_kind = "SELECT kind, count(*), sum(duration_ns), sum(bytes) FROM event GROUP BY 1"

    assert trace.rows("SELECT api, name FROM device") == [device]
    assert trace.rows(by_kind) == kinds
    assert trace.value("SELECT count(*) FROM pipeline") == kernels
    assert trace.view()["work"]["gpu_busy_ns"] == busy
    assert trace.value("SELECT max(start_ns + duration_ns) - min(start_ns) FROM event") == span
    assert trace.column("SELECT count(*) FROM event GROUP BY queue ORDER BY 1") == streams


def test_times_keep_every_nanosecond_of_a_date(strobo):
    content = """[{"ph": "X", "name": "b", "ts": 1695835542514261.003, "dur": 1.5e-2},
                  {"ph": "X", "name": "a", "ts": "1695835542514261.001", "dur": 0.0005}]"""
    assert write(strobo, content).rows(ZONE_SQL) == [("a", 0, 1), ("b", 2, 15)]


def test_a_kernel_finds_its_launch_and_the_range_around_that(strobo):
    content = chrome(
        complete("second", 60, 5, "kernel", pid=0, tid=7, correlation=2),
        complete("cudaLaunchKernel", 12, 1, "cuda_runtime", correlation=1),
        complete("cuLaunchKernel", 30, 1, "cuda_driver", correlation=2),
        complete("first", 50, 5, "kernel", pid=0, tid=7, correlation=1),
        complete("cudaDeviceSynchronize", 40, 25, "cuda_runtime", correlation=3),
        complete("layer", 10, 10, "user_annotation"),
        complete("step", 10, 30, "user_annotation"),
        complete("other thread", 11, 30, "user_annotation", tid=2),
    )
    trace = write(strobo, content)

    assert trace.rows(
        "SELECT e.name, label, c.name FROM event e JOIN call c ON c.id = call ORDER BY 1"
    ) == [("first", "layer", "cudaLaunchKernel"), ("second", "step", "cuLaunchKernel")]
    assert trace.column("SELECT kind FROM call ORDER BY start_ns") == ["submit", "submit", "wait"]


def test_beginnings_and_ends_pair_up_and_counters_split(strobo):
    def event(ph, ts, **more):
        return {"ph": ph, "ts": ts, "pid": 1, "tid": 1, **more}

    content = chrome(
        event("E", 0),
        event("B", 1, name="outer"),
        event("B", 2, name="inner"),
        event("b", 3, name="load", cat="io", id=9),
        event("E", 4),
        event("E", 6),
        event("e", 8, cat="io", id=9, tid=2),
        event("B", 9, name="unended"),
        event("C", 5, name="memory", args={"used": 1.5, "free": 2}),
        event("M", 0, name="thread_name", args={"name": "render"}),
    )
    trace = write(strobo, content)

    assert trace.rows(ZONE_SQL) == [
        ("outer", 0, 5000),
        ("inner", 1000, 2000),
        ("load", 2000, 5000),
        ("unended", 8000, None),
    ]
    assert trace.rows("SELECT name, value FROM counter") == [
        ("memory used", 1.5),
        ("memory free", 2),
    ]
    assert trace.column("SELECT name FROM thread") == ["render"]


MANY = chrome(*(complete(f"zone {index} é", index, 1) for index in range(30_000)))


@pytest.mark.parametrize(
    "content",
    [MANY, "\ufeff" + MANY, gzip.compress(MANY.encode(), 1), MANY.encode("utf-16")],
    ids=["plain", "mark", "gzipped", "UTF-16"],
)
def test_a_file_of_several_blocks_is_read_whole(strobo, content):
    assert write(strobo, content).value("SELECT count(DISTINCT name) FROM zone") == 30_000


@pytest.mark.parametrize(
    "content", [MANY[:100_000], gzip.compress(MANY.encode(), 1)[:20_000]], ids=["plain", "gzipped"]
)
def test_a_cut_file_gives_its_whole_events_and_a_warning(strobo, content):
    trace = write(strobo, content)
    ((count, last),) = trace.rows("SELECT count(*), max(start_ns) FROM zone")

    assert 500 < count < 30_000 and last == (count - 1) * 1000
    assert "cut short" in strobo.run("report", trace.path).stderr


def test_a_bare_array_may_stay_open(strobo):
    trace = write(strobo, "[" + json.dumps(complete("a", 0, 1)) + ",\n")

    assert trace.rows(ZONE_SQL) == [("a", 0, 1000)]
    assert strobo.run("report", trace.path).stderr == ""


def test_a_bare_quote_is_refused_with_its_position(strobo):
    content = '[{"ph": "X", "ts": 1, "dur": 1},\n{"name": "say "hi"", "ph": "X"}]'
    assert "line 2, column 16: this is not valid JSON" in refusal(strobo, content)


def damaged_gzip():
    packed = bytearray(gzip.compress(MANY.encode(), 1))
    packed[-6] ^= 1
    return bytes(packed)


REFUSED = {
    "128 levels deep": lambda: "[" * 100_000,
    "longer than 16 MiB": lambda: '[{"name": "' + "x" * (19 << 20),
    "expands more than 300 times": lambda: gzip.compress(b"[" + (b" " * 9999 + b"1,") * 2000),
    "gzip data is damaged": damaged_gzip,
    "no traceEvents": lambda: '{"name": "strobo"}',
    "no trace event": lambda: "[1, 2]",
    "ts is not a time": lambda: chrome(complete("a", 1e30, 1)),
    "dur is not a time": lambda: chrome(complete("a", 1, "soon")),
}


@pytest.mark.parametrize("words", REFUSED)
def test_limits_and_faults_are_named(strobo, words):
    assert words in refusal(strobo, REFUSED[words]())


def test_conversion_leaves_no_file_and_says_when_it_has_nowhere_to_work(strobo, tmp_path):
    path = write(strobo, chrome(complete("a", 0, 1))).path
    strobo.run("report", path, env={"TMPDIR": str(tmp_path)})
    assert list(tmp_path.iterdir()) == [path]

    result = strobo.run("report", path, env={"TMPDIR": str(tmp_path / "absent")}, status=2)
    assert "Set TMPDIR" in result.stderr


def test_slow_reading_shows_progress_on_a_terminal_only(plain_strobo):
    path = write(plain_strobo, MANY).path
    slowed = {"LD_PRELOAD": str(plain_strobo.library("libhurried-clock.so"))}
    assert plain_strobo.run("report", path, env=slowed).stderr == ""

    screen, terminal = pty.openpty()
    plain_strobo.run("report", path, env=slowed, stderr=terminal)
    os.close(terminal)
    shown = os.read(screen, 4096).decode()
    os.close(screen)

    assert "\rstrobo: reading input: 100%" in shown
    assert shown.endswith("  \r") and "\x1b" not in shown
