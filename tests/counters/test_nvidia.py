"""NVML and CUPTI's PM sampling, on mocks of both. bench/counters checks them on a real GPU."""

import json
import os
from pathlib import Path

import pytest

from support.harness import ROOT
from support.machine import Machine, values
from support.scribe import pick
from support.vulkan import mock_driver

MS = 1_000_000


def mocks(strobo, **settings):
    folders = f"{strobo.library('nvml')}:{strobo.library('cuda')}"
    return {"LD_LIBRARY_PATH": folders, **mock_driver(strobo, **settings)}


def record(strobo, sources, rate=10, frames=150, **settings):
    options = ("--counters", sources, "--counter-rate", rate)
    program = (strobo.program("vulkan-bands"), 1, 16, frames)
    return strobo.record(*program, options=options, env=mocks(strobo, **settings))


def examine(strobo, ability, **settings):
    report = strobo.run("doctor", "--format", "json", env=mocks(strobo, **settings))
    return [check for check in json.loads(report.stdout)["checks"] if check["ability"] == ability]


def test_nvml_starts_once_the_program_holds_a_gpu_and_reads_each(strobo):
    machine = Machine(strobo)
    machine.hold(4, "/dev/dri/renderD128")
    with machine.reading("nvml", env=mocks(strobo)) as step:
        assert step(MS) == []
        machine.hold(5, "/dev/nvidiactl")
        step("follow")
        samples = step(2 * MS)

    for index, number in enumerate((1, 2)):
        assert values([each for each in samples if each.gpu == f"Mock GPU #{index}"]) == {
            "gpu_load": 40 * number,
            "gpu_mem_load": 10 * number,
            "gpu_vram_used": number << 33,
            "gpu_core_clock": 1500 + number,
            "gpu_mem_clock": 5000 + number,
            "gpu_temp": 60 + number,
            "gpu_power": 100.5 * number,
            "gpu_throttled": 100 * index,
        }


def test_nvml_is_asked_for_what_changes_slowly_twice_a_second(plain_strobo):
    machine = Machine(plain_strobo)
    machine.hold(5, "/dev/nvidiactl")
    with machine.reading("nvml", env=mocks(plain_strobo)) as step:
        turns = [{each.name for each in step(turn * 100 * MS)} for turn in range(10, 20)]

    assert all("gpu_load" in turn and "gpu_core_clock" in turn for turn in turns)
    assert [index for index, turn in enumerate(turns) if "gpu_temp" in turn] == [0, 5]


def test_a_driver_that_never_answers_costs_only_its_own_counters(plain_strobo):
    trace = record(plain_strobo, "default,nvml", nvml_stuck=1)

    assert trace.value("SELECT count(*) FROM frame") == 150
    assert trace.rows("SELECT * FROM loss") == []
    assert trace.value("SELECT count(*) FROM counter WHERE name = 'process_rss'") > 0
    assert "stopped answering" in trace.text()


@pytest.mark.parametrize("settings", [{}, {"pm_by_cycles": 1}])
def test_pm_samples_cover_the_run_without_a_gap(strobo, settings):
    trace = record(strobo, "cupti", rate=1000, frames=600, **settings)
    starts = trace.column("SELECT time_ns FROM counter WHERE name = 'sm_active' ORDER BY time_ns")
    ((first, last),) = trace.rows("SELECT min(start_ns), max(start_ns) FROM event")

    assert 0 < starts[0] < first + 2 * MS and last < starts[-1] + 3 * MS
    assert len(starts) == pytest.approx((starts[-1] - starts[0]) / MS, rel=0.05)
    assert pick(trace.view("counters")["counters"], "name", "unit", "of", "max") == [
        ("dram_read", "bytes/s", "Mock GPU 0 #0", 2e9),
        ("dram_write", "bytes/s", "Mock GPU 0 #0", 1e9),
        ("l2_hit_rate", "%", "Mock GPU 0 #0", 90),
        ("sm_active", "%", "Mock GPU 0 #0", 40),
    ]
    assert "lacks l1_hit_rate, or cannot count it beside" in trace.recording.stderr


def test_the_user_picks_by_our_names_or_cuptis(strobo):
    trace = record(strobo, "cupti:l1_hit_rate,cupti:lts__t_sectors.sum,cupti:made_up", rate=100)

    assert pick(trace.view("counters")["counters"], "name", "unit", "max") == [
        ("l1_hit_rate", "%", 60),
        ("lts__t_sectors.sum", "/s", 5e8),
    ]
    assert "made_up" in trace.recording.stderr


@pytest.mark.parametrize(
    "settings, rate",
    [
        ({"pm_chip": "GH100", "pm_halves": 1}, 90),
        ({"pm_chip": "GH100"}, 90),
        ({"pm_halves": 1}, 45),
    ],
)
def test_the_l2_hit_rate_is_doubled_only_on_a_gh100_that_reads_half(plain_strobo, settings, rate):
    trace = record(plain_strobo, "cupti:l2_hit_rate", rate=100, **settings)

    assert trace.column("SELECT DISTINCT value FROM counter WHERE name = 'l2_hit_rate'") == [rate]


def test_a_lacking_privilege_is_told_and_the_recording_goes_on(strobo):
    trace = record(strobo, "default,cupti", pm_enable=35)

    assert trace.value("SELECT count(*) FROM frame") == 150
    for told in (trace.recording.stderr, trace.text()):
        assert "NVreg_RestrictProfilingToAdminUsers=0" in told


def test_the_doctor_lists_each_gpus_counters(strobo):
    details = pick(examine(strobo, "NVML"), "detail")

    assert [detail.split(": gpu_load, ")[0] for detail in details] == ["Mock GPU #0", "Mock GPU #1"]
    assert "sm_active, dram_read" in examine(strobo, "CUPTI PM sampling")[0]["detail"]


@pytest.mark.parametrize(
    "ability, settings, advice",
    [
        ("NVML", {"nvml_init": 4}, "group that owns /dev/nvidia0"),
        ("CUPTI PM sampling", {"pm_enable": 35}, "Record as root"),
        ("CUPTI PM sampling", {"pm_enable": 26}, "Stop the other profiler"),
    ],
)
def test_the_doctor_says_why_counters_are_missing(plain_strobo, ability, settings, advice):
    checks = examine(plain_strobo, ability, **settings)

    assert set(pick(checks, "present")) == {"no"}
    assert advice in checks[-1]["advice"]


def test_our_declarations_are_the_toolkits(plain_strobo):
    toolkit = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"))
    folders = [toolkit / "extras/CUPTI/include", toolkit / "include"]
    for header in ("cupti_pmsampling.h", "nvml.h"):
        if not any((folder / header).exists() for folder in folders):
            pytest.skip(f"no {header} in {toolkit}; set CUDA_HOME to a CUDA toolkit")

    includes = [f"-I{folder}" for folder in (ROOT / "src", *folders)]
    plain_strobo.execute(
        "cc",
        "-fsyntax-only",
        "-includestdbool.h",
        *includes,
        Path(__file__).with_name("abi_check.c"),
    )
