"""CUDA, through mocks of CUPTI, the driver and NVTX."""

import pytest

SCALE = "void scale<float>(float*, int)"


@pytest.fixture
def play(strobo):
    def record(scenario, *options, **variables):
        trace = strobo.record(
            strobo.program("cuda-subject"), scenario, options=options, env=variables
        )
        assert trace.recording.stdout == "finished\n"
        return trace

    return record


def state_of(trace, table, name):
    return dict(
        trace.rows(
            "SELECT key, value FROM state WHERE hash IN"
            f" (SELECT state FROM {table} WHERE name = '{name}')"
        )
    )


def test_kernels_have_names_shapes_and_their_launches(play):
    trace = play("work")

    assert trace.rows("SELECT api, name, driver FROM device") == [
        ("cuda", "Mock GPU 0", "CUDA 13.0")
    ]
    assert trace.rows(
        "SELECT e.name, e.duration_ns, e.elements, c.name, q.name, p.name FROM event e"
        " JOIN call c ON c.id = e.call JOIN queue q ON q.id = e.queue"
        " JOIN pipeline p ON p.id = e.pipeline"
        " WHERE e.start_ns BETWEEN c.start_ns AND c.start_ns + 1e9 ORDER BY e.start_ns"
    ) == [
        (name, duration, 32, "cuLaunchKernel", "stream 7", name)
        for name, duration in [(SCALE, 1000), (SCALE, 2000), ("f", 4000)]
    ]
    assert state_of(trace, "event", "f") == {
        "grid": "8 x 4 x 1",
        "block": "256 x 1 x 1",
        "registers": "40",
        "shared memory": "1536",
    }
    assert trace.rows(
        "SELECT p.name, c.name FROM pipeline p LEFT JOIN call c ON c.id = p.call ORDER BY p.id"
    ) == [(SCALE, "cuLibraryLoadData"), ("f", None)]
    assert trace.rows("SELECT * FROM loss") == []


def test_copies_and_sets_have_bytes_and_a_blocking_copy_is_a_wait(play):
    trace = play("work")

    assert trace.rows(
        "SELECT e.kind, e.name, bytes, c.kind FROM event e JOIN call c ON c.id = e.call"
        " WHERE bytes ORDER BY e.start_ns"
    ) == [
        ("copy", "copy host to device", 4096, "submit"),
        ("clear", "set memory", 64, "submit"),
        ("copy", "copy peer to peer", 128, "submit"),
        ("copy", "copy device to host", 256, "wait"),
    ]
    assert state_of(trace, "event", "copy device to host") == {
        "source": "device",
        "target": "pageable",
    }
    assert trace.value("SELECT kind FROM call WHERE name = 'cuStreamSynchronize'") == "wait"


def test_the_least_detail_lists_only_submissions(play):
    trace = play("frames", "--detail", "frames")

    assert trace.rows("SELECT kind, count(*) FROM event GROUP BY kind") == [("submit", 6)]
    assert trace.column("SELECT gpu_busy_ns FROM frame") == [3000] * 3


def test_the_most_detail_lists_runtime_calls_in_the_chosen_frames(play):
    trace = play("frames", "--detail", "draws", "--frames", "1")

    assert trace.rows(
        "SELECT number, disturbed, c.name, c.kind, count(*) FROM call c"
        " JOIN frame f ON f.id = c.frame GROUP BY 1, 3"
    ) == [
        (0, 0, "cuLaunchKernel", "submit", 2),
        (1, 1, "cudaGetDevice", None, 2),
        (1, 1, "cudaLaunchKernel", "submit", 2),
        (2, 0, "cuLaunchKernel", "submit", 2),
    ]
    assert trace.value("SELECT count(*) FROM event WHERE call NOT IN (SELECT id FROM call)") == 0


def test_late_work_keeps_the_frame_and_labels_of_its_launch(play):
    trace = play("frames")

    assert trace.rows(
        "SELECT number, name, label FROM event e JOIN frame f ON f.id = e.frame"
        " WHERE kind = 'dispatch' ORDER BY e.start_ns"
    ) == [
        (number, *kernel)
        for number in range(3)
        for kernel in [("first", "forward"), ("second", "attention")]
    ]
    assert trace.rows(
        "SELECT name, label, sum(duration_ns) FROM event WHERE kind = 'label' GROUP BY name"
    ) == [("attention", "forward", 6000), ("forward", None, 9000)]
    assert trace.rows("SELECT source, gpu_busy_ns FROM frame") == [("label", 3000)] * 3
    assert trace.value("SELECT min(duration_ns) FROM zone WHERE name = 'forward'") >= 1_000_000


def test_only_a_started_range_labels_other_threads(play):
    assert play("threads").rows(
        "SELECT name, label FROM event WHERE kind = 'dispatch' ORDER BY start_ns"
    ) == [("gradient", "backward"), ("after", None)]


def test_ranges_nested_too_deep_keep_the_innermost_and_unwind(play):
    trace = play("deep-ranges")

    assert trace.rows("SELECT name, label FROM event WHERE kind = 'dispatch' ORDER BY id") == [
        ("deep", "level 11"),
        ("outside", None),
    ]
    assert "Ranges beyond 32" in trace.text()


def test_a_graphs_kernels_share_its_launch_and_capturing_loses_nothing(play):
    trace = play("graph")

    assert (
        trace.rows(
            "SELECT c.name, count(*) FROM event e JOIN call c ON c.id = e.call"
            " WHERE e.kind = 'dispatch' GROUP BY c.id"
        )
        == [("cuGraphLaunch", 3)] * 2
    )
    assert trace.rows("SELECT * FROM loss") == []


def test_every_kernel_survives_many_buffers(play):
    assert play("many").rows(
        "SELECT count(*), count(DISTINCT call) FROM event WHERE kind = 'dispatch'"
    ) == [(10000, 10000)]


def test_a_killed_program_keeps_its_earlier_kernels(plain_strobo):
    trace = plain_strobo.record(plain_strobo.program("cuda-subject"), "killed", status=137)

    assert trace.column("SELECT name FROM event WHERE kind = 'dispatch'") == ["before"]


def test_impossible_stamps_are_untimed(play):
    trace = play("bad-stamps")

    assert trace.rows(
        "SELECT name, duration_ns FROM event WHERE kind = 'dispatch' ORDER BY id"
    ) == [
        ("good", 1000),
        ("good", 1000),
        ("zero", None),
        ("backward", None),
    ]
    assert trace.rows("SELECT what, count FROM loss") == [("untimed GPU events", 2)]
    first, last = trace.rows("SELECT min(start_ns), max(start_ns) FROM event")[0]
    assert 0 < first <= last < trace.value("SELECT end_ns FROM process")


@pytest.mark.parametrize("answer, count, word", [("500", 500, "500"), ("-1", None, "unknown")])
def test_dropped_records_are_reported(play, answer, count, word):
    trace = play("work", MOCK_CUPTI_DROPPED=answer)

    assert trace.rows("SELECT what, count FROM loss") == [("CUDA activity records", count)]
    assert any("CUDA activity" in line and word in line for line in trace.text().splitlines())


@pytest.mark.parametrize(
    "variables, reason",
    [
        ({"MOCK_CUPTI_SUBSCRIBE": "39"}, "another profiler is using CUPTI"),
        ({"MOCK_CUPTI_SUBSCRIBE": "35"}, "MOCK_FAILURE"),
        ({"MOCK_CUPTI_VERSION": "140000"}, "140000"),
        ({"MOCK_CUPTI_VERSION": "17"}, "CUDA 12.1 to 13.2"),
    ],
)
def test_the_program_runs_on_and_the_report_says_why_cuda_is_missing(play, variables, reason):
    trace = play("work", **variables)

    assert trace.value("SELECT count(*) FROM event") == 0
    assert reason in " ".join(trace.text().split())


def test_a_takeover_by_another_profiler_is_reported(play):
    trace = play("taken-over")

    assert trace.column("SELECT name FROM event WHERE kind = 'dispatch'") == ["before"]
    assert "torch.profiler" in trace.text()


def test_every_kind_of_memory_has_its_heap_size_and_lifetime(play):
    trace = play("memory")

    assert trace.rows(
        "SELECT r.kind, h.name, a.size, r.estimated, a.end_ns IS NULL FROM resource r"
        " JOIN binding b ON b.resource = r.id JOIN allocation a ON a.id = b.allocation"
        " JOIN heap h ON h.id = a.heap ORDER BY r.id"
    ) == [
        ("buffer", "device memory", 100, 0, 0),
        ("buffer", "managed memory", 200, 0, 0),
        ("buffer", "pinned host memory", 300, 0, 0),
        ("buffer", "device memory", 400, 0, 0),
        ("buffer", "device memory", 512 * 2, 0, 1),
        ("image", "device memory", 16 * 8 * 4 * 4, 1, 0),
        ("image", "device memory", 16 + 4 + 1, 1, 1),
        ("buffer", "device memory", 0x2000, 0, 0),
        ("buffer", "device memory", 0x2000, 0, 0),
        ("buffer", "device memory", 0x3000, 0, 1),
    ]
    assert trace.rows("SELECT action, size FROM memory_event") == [("failed", 1 << 30)]
    assert trace.rows("SELECT value FROM counter WHERE name = 'memory pool 1 reserved'") == [
        (32 << 20,)
    ]


def test_a_planted_leak_is_found_exactly(play):
    leaks = play("leak", "--stacks").view("leaks")

    (leak,) = leaks["undestroyed"]
    assert (leak["count"], leak["bytes"]) == (1, 4096 + 9)
    assert leaks["alive_at_end"] == leaks["growing"] == []


@pytest.mark.parametrize("answer, verdict", [("0", "yes"), ("39", "no")])
def test_the_doctor_tries_cupti(plain_strobo, answer, verdict):
    variables = {
        "LD_LIBRARY_PATH": str(plain_strobo.library("cuda")),
        "MOCK_CUPTI_SUBSCRIBE": answer,
    }
    lines = plain_strobo.run("doctor", "--format", "csv", env=variables, status=None).stdout

    assert "CUDA device 0,capture,yes,Mock GPU 0" in lines
    assert f"CUDA,GPU timing,{verdict}" in lines
