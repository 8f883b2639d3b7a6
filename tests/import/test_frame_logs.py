"""PresentMon's and MangoHud's logs."""

import gzip

import pytest

from support.foreign import refusal, write
from support.harness import sample

# Rows, mean and p99 in milliseconds, by pid, from the README beside the samples.
SAMPLE_FIGURES = {
    "test_case_4_v1.csv": {10376: (116, 29.4857, 300.8573), 9620: (19, 16.1025, 18.1817),
                           8536: (19, 15.6271, 15.7572), 5192: (19, 17.3011, 29.0196)},
    "test_case_4_v2.csv": {10376: (114, 28.8317, 300.8029), 9620: (18, 16.7053, 17.2677),
                           5236: (18, 15.4960, 16.1495), 5192: (18, 17.3281, 29.0196)},
    "test_case_4.csv": {10376: (114, 28.8288, 300.8573), 9620: (18, 16.0684, 18.1817),
                        8536: (18, 15.6296, 15.7572), 5236: (18, 15.6259, 15.7557)},
}  # fmt: skip

LOG = """\
Application,ProcessID,SwapChainAddress,FrameTime,GPUBusy
game.exe,42,0x1A,16.666667,10.5
game.exe,42,0x1A,33.25,NA
game.exe,42,0x2B,1234.5,0.000001
"""
FRAMES = [(0, 16_666_667, 10_500_000), (1, 33_250_000, None), (0, 1_234_500_000, 1)]
FRAME_SQL = "SELECT number, duration_ns, gpu_busy_ns FROM frame"


def each_line(change):
    return "".join(change(line.split(",")) + "\n" for line in LOG.splitlines())


SAVED_FORMS = {
    "clean": LOG,
    "new names": LOG.replace("FrameTime,GPUBusy", "MsBetweenAppStart,MsGPUBusy"),
    "first schema": LOG.replace("FrameTime,GPUBusy", "msBetweenPresents,msGPUActive"),
    "mark and CRLF": "\ufeff" + LOG.replace("\n", "\r\n"),
    "CR": LOG.replace("\n", "\r"),
    "UTF-16": LOG.encode("utf-16"),
    "gzipped": gzip.compress(LOG.encode()),
    "decimal commas": LOG.replace(",", ";").replace(".", ",").replace("1234", "1.234"),
    "quoted": each_line(lambda cells: ",".join(f'"{cell}"' for cell in cells)),
    "tabs": LOG.replace(",", "\t"),
    "lower case": LOG.lower(),
    "title and blank rows": "Tuesday's run,,\n\n" + LOG.replace("\n", "\n,,,,\n"),
    "units row": LOG.replace("Busy\n", "Busy\n,,,ms,ms\n"),
    "reordered": each_line(lambda cells: ", ".join(reversed(cells))),
    "padded address": LOG.replace("0x1A", "0x000000000000001A", 1),
    "no last line end": LOG.rstrip(),
}


@pytest.mark.parametrize("name", SAMPLE_FIGURES)
def test_the_presentmon_samples_give_their_figures(strobo, name):
    trace = strobo.open(sample(f"presentmon/{name}"))
    for pid, (rows, mean, p99) in SAMPLE_FIGURES[name].items():
        times = trace.view("--process", pid)["frame_time"]

        assert times["frames"] == rows
        assert times["mean_ns"] / 1e6 == pytest.approx(mean, abs=0.000051)
        assert times["p99_ns"] == round(p99 * 1e6)


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_log_reads_the_same_however_it_was_saved(strobo, form):
    assert write(strobo, SAVED_FORMS[form]).rows(FRAME_SQL) == FRAMES


def test_a_cut_row_is_left_out_with_a_warning(strobo):
    trace = write(strobo, LOG + "game.exe,42,0x1A,1")

    assert trace.rows(FRAME_SQL) == FRAMES
    assert "cut short" in strobo.run("report", trace.path).stderr


@pytest.mark.parametrize(
    "content, words",
    [
        (LOG.replace("33.25", "fast"), "line 3: FrameTime is 'fast'"),
        (LOG.replace("33.25", "-1"), "line 3: FrameTime is '-1', which is below zero"),
        (LOG.replace("33.25", '"1,234"'), "line 3: FrameTime is '1,234', which is ambiguous"),
        (LOG.replace("33.25", "33,25"), "line 3 has 6 cells, but the header has 5"),
        (LOG.replace(",NA", ""), "line 3 has 4 cells"),
        (LOG + "Total,,,1284.4,10.5\n", "line 5: ProcessID is '', which no frame has"),
        (LOG.splitlines()[0], "no frames"),
        (LOG + "x" * (2 << 20), "line 5 is longer than 1 MiB"),
        ("name,age\nAda,36\n", "nor a file that Strobo can import"),
        ("fps,frametime\n60,0.0167\n", "unit of frametime is unknown"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_doubtful_log_is_refused_with_its_line(strobo, content, words):
    assert words in refusal(strobo, content)


def mangohud(frame_time, step, versioned=False):
    system = "os,cpu,gpu,ram,kernel,driver,cpuscheduler\nDebian,Zen,Some GPU,16,6.1,Mesa 24,\n"
    if versioned:
        system = f"v1\n0.8.1\n{'-' * 20}SYSTEM INFO---\n{system}{'-' * 20}FRAME METRICS---\n"
    rows = "".join(f"50,{frame_time},{90 + row},{(row + 1) * step}\n" for row in range(4))
    return f"{system}fps,frametime,gpu_load,elapsed\n{rows}"


@pytest.mark.parametrize(
    "content",
    [mangohud(20, 20_000_000), mangohud(20, 20_000_000, versioned=True), mangohud(20_000, 20_000)],
    ids=["milliseconds", "versioned", "microseconds"],
)
def test_mangohuds_units_are_told_from_its_numbers(strobo, content):
    trace = write(strobo, content)

    assert trace.rows("SELECT source, start_ns, duration_ns FROM frame") == [
        ("present", row * 20_000_000, 20_000_000) for row in range(4)
    ]
    assert trace.rows("SELECT name, driver FROM device") == [("Some GPU", "Mesa 24")]
    assert trace.column("SELECT value FROM counter WHERE name = 'gpu_load'") == [90, 91, 92, 93]


@pytest.mark.parametrize("frame_time, step", [(20, 100_000_000), (20_000, 100_000)])
def test_mangohuds_samples_are_not_taken_for_every_frame(strobo, frame_time, step):
    trace = write(strobo, mangohud(frame_time, step))

    assert trace.rows("SELECT source, start_ns FROM frame") == [
        ("sample", row * 100_000_000) for row in range(4)
    ]
    assert trace.view()["frame_time"]["fps"] == 50
    assert "samples, not every frame" in trace.text()
