"""OpenCL, on PoCL."""

import re

import pytest

from support.noise import check_costs_of_1_2_4_8

FFMPEG = (
    "ffmpeg -v error -init_hw_device opencl=v -filter_hw_device v"
    " -f lavfi -i testsrc=s=160x120:d=0.4"
    " -vf format=yuv420p,hwupload,unsharp_opencl,hwdownload,format=yuv420p -f framecrc -"
).split()


@pytest.fixture(scope="session")
def pocl(tmp_path_factory):
    """Its variables. The kernels are compiled once for all tests."""
    return {
        "OCL_ICD_VENDORS": "pocl.icd",
        "POCL_CACHE_DIR": str(tmp_path_factory.mktemp("pocl")),
        "POCL_MAX_PTHREAD_COUNT": "1",
    }


def player(strobo, pocl):
    def record(scenario, *options):
        return strobo.record(strobo.program("opencl-subject"), scenario, options=options, env=pocl)

    return record


@pytest.fixture
def play(strobo, pocl):
    return player(strobo, pocl)


@pytest.fixture
def play_plain(plain_strobo, pocl):
    return player(plain_strobo, pocl)


def states(trace, table, condition):
    hashes = trace.column(f"SELECT state FROM {table} WHERE {condition} ORDER BY id")
    rows = trace.rows("SELECT hash, key, value FROM state")
    return [{key: value for of, key, value in rows if of == each} for each in hashes]


def test_kernels_have_their_sizes_pipelines_and_builds(play):
    trace = play("shapes")

    assert trace.rows(
        "SELECT e.name, elements, c.name, b.name, b.kind FROM event e JOIN call c ON c.id = e.call"
        " JOIN pipeline p ON p.id = e.pipeline JOIN call b ON b.id = p.call"
        " WHERE e.duration_ns > 0 ORDER BY e.start_ns"
    ) == [
        ("staged", 4 * 3, "clEnqueueNDRangeKernel", "clBuildProgram", "compile"),
        ("idle", None, "clEnqueueNDRangeKernel", "clBuildProgram", "compile"),
        ("idle", 1, "clEnqueueTask", "clBuildProgram", "compile"),
    ]
    assert states(trace, "event", "kind = 'dispatch'") == [
        {"global size": "64 x 6 x 1", "local size": "16 x 2 x 1", "global offset": "16, 0, 0"},
        {"global size": "128 x 1 x 1"},
        {"global size": "1 x 1 x 1", "local size": "1 x 1 x 1"},
    ]
    assert trace.column("SELECT name FROM pipeline") == ["staged", "idle"]
    assert "private memory" in states(trace, "pipeline", "name = 'idle'")[0]
    assert trace.rows("SELECT api, end_ns > start_ns FROM device") == [("opencl", 1)]


def test_detail_ranges_from_submissions_to_local_memory(play_plain):
    least = play_plain("shapes", "--detail", "frames")
    most = play_plain("shapes", "--detail", "draws")

    assert least.column("SELECT kind FROM event WHERE duration_ns > 0") == ["submit"] * 3
    assert states(most, "event", "name = 'staged'")[0]["local memory"] == "2048"


def test_forced_profiling_is_hidden_from_the_program(play):
    trace = play("profiling")

    assert trace.recording.stdout.splitlines() == [
        "flags 0, 0 properties, value 0, times -7",
        "flags 0, 0 properties, value 0, times -7",
        "flags 1, 3 properties, value 1, times -7",
        "flags 2, 3 properties, value 2, times 0",
    ]
    assert trace.value("SELECT count(DISTINCT queue) FROM event WHERE duration_ns > 0") == 4


def test_eight_threads_lose_no_kernel_and_leak_no_event(play):
    trace = play("threads")

    assert trace.recording.stdout == "1" * 8
    assert trace.rows(
        "SELECT count(*), count(DISTINCT call), count(DISTINCT queue) FROM event"
        " WHERE kind = 'dispatch' AND start_ns IS NOT NULL"
    ) == [(80000, 80000, 8)]


def test_kernels_lie_between_their_enqueue_and_the_end_of_their_wait(play_plain):
    trace = play_plain("paced")
    kernels = trace.rows(
        "SELECT c.start_ns, e.start_ns, e.start_ns + e.duration_ns FROM event e"
        " JOIN call c ON c.id = e.call WHERE e.kind = 'dispatch' ORDER BY 1"
    )
    waits = trace.column("SELECT start_ns + duration_ns FROM call WHERE kind = 'wait' ORDER BY 1")

    assert len(kernels) == 50
    for (enqueued, start, end), waited in zip(kernels, waits):
        assert enqueued < start < end < waited


def test_a_kernel_may_be_overtaken_or_never_run(play):
    trace = play("gated")

    assert trace.recording.stdout == "references: 1\n"
    assert trace.rows(
        "SELECT name, start_ns IS NULL FROM event WHERE kind = 'dispatch' ORDER BY 2, start_ns"
    ) == [("idle", 0), ("cost1", 0), ("cost2", 1)]
    assert trace.rows("SELECT what, count FROM loss") == [("untimed GPU events", 1)]


def test_every_transfer_has_its_bytes_and_its_result(play):
    trace = play("transfers")

    assert trace.recording.stdout == "text 7\ntext 7\n1 4\n9\n"
    assert trace.rows(
        "SELECT substr(e.name, 10), e.kind, bytes, c.kind FROM event e JOIN call c ON c.id = e.call"
        " WHERE parent AND e.start_ns IS NOT NULL ORDER BY c.start_ns"
    ) == [
        ("FillBuffer", "clear", 1024, "submit"),
        ("WriteBuffer", "copy", 4, "submit"),
        ("CopyBuffer", "copy", 512, "submit"),
        ("ReadBuffer", "copy", 256, "wait"),
        ("WriteBufferRect", "copy", 32, "wait"),
        ("CopyBufferRect", "copy", 32, "submit"),
        ("ReadBufferRect", "copy", 32, "wait"),
        ("FillImage", "clear", 64, "submit"),
        ("CopyImage", "copy", 64, "submit"),
        ("CopyImageToBuffer", "copy", 64, "submit"),
        ("CopyBufferToImage", "copy", 64, "submit"),
        ("ReadImage", "copy", 64, "wait"),
        ("WriteImage", "copy", 64, "wait"),
        ("MapImage", "copy", 64, "wait"),
        ("UnmapMemObject", "copy", None, "submit"),
        ("SVMMemFill", "clear", 2048, "submit"),
        ("SVMMemcpy", "copy", 128, "wait"),
        ("SVMMap", "copy", 16, "wait"),
        ("SVMUnmap", "copy", None, "submit"),
    ]


def test_maps_take_nulls_and_a_failed_one_adds_nothing(play):
    trace = play("maps")

    assert trace.recording.stdout == "refused -30\n"
    assert trace.rows("SELECT name, duration_ns >= 0 FROM event WHERE parent ORDER BY id") == [
        ("clEnqueueMapBuffer", 1),
        ("clEnqueueUnmapMemObject", 1),
    ]
    assert trace.column("SELECT action FROM memory_event ORDER BY time_ns") == ["map", "unmap"]


def test_memory_lives_until_the_driver_destroys_it(play):
    trace = play("memory")

    assert trace.rows(
        "SELECT r.kind, r.size, h.name, imported, r.end_ns IS NULL FROM resource r"
        " LEFT JOIN binding b ON b.resource = r.id LEFT JOIN allocation a ON a.id = b.allocation"
        " LEFT JOIN heap h ON h.id = a.heap ORDER BY r.id"
    ) == [
        ("buffer", 1 << 20, "global memory", 0, 0),
        ("buffer", 8192, "global memory", 0, 1),
        ("buffer", 256, None, None, 1),
        ("image", 1024, "global memory", 0, 1),
        ("buffer", 300, "host memory", 1, 0),
        ("buffer", 400, "global memory", 0, 0),
        ("buffer", 500, "global memory", 0, 0),
    ]
    assert trace.rows("SELECT offset FROM resource WHERE parent") == [(4096,)]
    assert trace.rows("SELECT action, size FROM memory_event") == [("failed", 1 << 50)]
    assert trace.recording.stdout == "-61\n"


def test_a_planted_leak_is_found_exactly(play):
    trace = play("leak", "--stacks")
    leaks = trace.view("leaks")

    (leak,) = leaks["alive_at_end"]
    assert (leak["count"], leak["bytes"], leak["function"]) == (1, 123456, "rig_leak")
    assert leaks["undestroyed"] == leaks["growing"] == []


def test_what_was_released_is_no_leak_though_the_driver_never_destroyed_it(play):
    alive = play("undestroyed").column("SELECT size FROM resource WHERE end_ns IS NULL ORDER BY 1")
    assert alive == [200, 2000]


def test_a_destruction_that_is_reported_late_spares_the_next_holder_of_the_handle(strobo):
    trace = strobo.record(strobo.program("opencl-late-reports"))

    alive = trace.rows("SELECT size, end_ns IS NULL FROM resource ORDER BY id")
    assert alive == [(100, 0), (200, 0), (300, 1)]


def test_costs_of_1_2_4_8_are_reported_so(play_plain):
    least = "SELECT min(duration_ns) FROM event WHERE kind = 'dispatch' GROUP BY name ORDER BY name"

    check_costs_of_1_2_4_8(lambda: play_plain("costs").column(least))


def test_opencl_and_cuda_share_one_timeline_its_frames_and_its_labels(strobo, pocl):
    options = ["--frame-label", "step"]
    trace = strobo.record(strobo.program("mixed-subject"), options=options, env=pocl)

    assert trace.rows(
        "SELECT number, api, label FROM event e JOIN frame f ON f.id = e.frame"
        " JOIN queue q ON q.id = e.queue JOIN device d ON d.id = q.device"
        " WHERE e.kind = 'dispatch' ORDER BY e.start_ns"
    ) == [(number, api, "solve") for number in range(3) for api in ("opencl", "cuda")]


def test_ffmpeg_gives_the_same_frames(plain_strobo, pocl):
    plain = plain_strobo.execute(*FFMPEG, env=pocl)
    trace = plain_strobo.record(*FFMPEG, env=pocl)

    assert trace.recording.stdout == plain.stdout
    frames, planes = 10, 3
    assert trace.value("SELECT count(*) FROM event WHERE name LIKE 'unsharp%'") == frames * planes
    assert trace.rows("SELECT * FROM loss") == []


def test_clpeak_gives_the_same_report_but_for_its_figures(plain_strobo, pocl):
    plain = plain_strobo.execute("clpeak", "--kernel-latency", env=pocl)
    trace = plain_strobo.record("clpeak", "--kernel-latency", env=pocl)

    figure = re.compile(r"[\d.]+ us")
    assert float(figure.search(trace.recording.stdout)[0][:-3]) > 0
    assert figure.sub("", trace.recording.stdout) == figure.sub("", plain.stdout)
    assert trace.value("SELECT count(*) FROM event WHERE kind = 'dispatch' AND duration_ns") > 1000


def test_the_doctor_finds_the_device_and_the_loaders_layers(plain_strobo, pocl):
    lines = plain_strobo.run("doctor", "--format", "csv", env=pocl, status=None).stdout

    assert "OpenCL,a loader with layers,yes" in lines
    assert "OpenCL device 0,capture,yes,pthread" in lines
