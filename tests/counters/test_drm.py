"""DRM fdinfo, on files written as the kernel's documents and drivers give them."""

import pytest

from support.machine import Machine, values

MS = 1_000_000
MIB = 1 << 20

# Each is read with t = 1 and, 100 ms later, t = 2.
DRIVERS = {
    "amdgpu": (
        lambda t: f"""
            drm-pdev:\t0000:03:00.0
            pasid:\t32770
            drm-memory-vram:\t{t * 1024} KiB
            drm-memory-gtt: \t2048 KiB
            drm-resident-vram:\t{t} MiB
            amd-requested-vram:\t4096 KiB
            drm-engine-gfx:\t{t * 80 * MS} ns
            {f"drm-engine-compute: {5 * MS} ns" if t == 2 else ""}
        """,
        {"resident_vram": 2 * MIB, "resident_gtt": 2 * MIB, "engine_gfx": 80, "engine_compute": 5},
    ),
    "i915": (
        lambda t: f"""
            drm-total-system0:\t8 MiB
            drm-resident-system0:\t4096
            drm-engine-render:\t{t * 25 * MS} ns
            drm-engine-video:\t{t * 100 * MS} ns
            drm-engine-capacity-video:\t2
        """,
        {"resident_system0": 4096, "engine_render": 25, "engine_video": 50},
    ),
    "xe": (
        lambda t: f"""
            drm-cycles-rcs:\t{t * 300}
            drm-total-cycles-rcs:\t{7_000_000_000 + t * 1000}
            drm-cycles-ccs:\t{t * 400}
            drm-total-cycles-ccs:\t{7_000_000_000 + t * 1000}
            drm-engine-capacity-ccs:\t4
        """,
        {"engine_rcs": 30, "engine_ccs": 10},
    ),
    "panfrost": (
        lambda t: f"""
            drm-engine-vertex-tiler:\t{t * 10 * MS} ns
            drm-cycles-vertex-tiler:\t{t * 123456}
            drm-maxfreq-vertex-tiler:\t800000000 Hz
            drm-curfreq-vertex-tiler:\t200000000 Hz
            drm-resident-memory:\t3 MiB
        """,
        {"engine_vertex-tiler": 10, "resident_memory": 3 * MIB},
    ),
    "msm": (
        lambda t: f"drm-engine-gpu:\t{t * 60 * MS} ns\ndrm-cycles-gpu:\t{t}",
        {"engine_gpu": 60},
    ),
    "v3d": (
        lambda t: f"drm-engine-bin: \t{t * 7 * MS} ns\nv3d-jobs-bin: \t{t} jobs",
        {"engine_bin": 7},
    ),
}


def busy(client, milliseconds):
    return f"drm-client-id:\t{client}\ndrm-engine-gfx:\t{milliseconds * MS} ns"


@pytest.fixture
def machine(strobo):
    machine = Machine(strobo)
    machine.gpu("amdgpu", "0000:03:00.0", nodes=("renderD128", "card1"))
    machine.hold(5)
    machine.fdinfo(5, busy(1, 0))
    return machine


@pytest.mark.parametrize("driver", DRIVERS)
def test_each_drivers_engines_and_memory(strobo, driver):
    text, expected = DRIVERS[driver]
    machine = Machine(strobo)
    machine.gpu(driver, "1800000.gpu")
    machine.hold(5)
    head = f"drm-driver:\t{driver}\ndrm-client-id:\t9\n"
    machine.fdinfo(5, head + text(1))

    with machine.reading("drm") as step:
        step(100 * MS)
        machine.fdinfo(5, head + text(2))
        samples = step(200 * MS)

    assert values(samples) == pytest.approx(expected)
    for sample in samples:
        times = (100 * MS, 100 * MS) if sample.unit == "%" else (200 * MS, 0)
        assert (sample.time_ns, sample.duration_ns) == times
        assert sample.gpu == f"{driver} 1800000.gpu"


def test_clients_add_up_and_a_duplicate_descriptor_counts_once(machine):
    machine.hold(6)
    machine.hold(7, "/dev/dri/card1")
    machine.hold(8, "/tmp/drm-notes")
    clients = {5: 1, 6: 1, 7: 2, 8: 3}
    for number, client in clients.items():
        machine.fdinfo(number, busy(client, 0))

    with machine.reading("drm") as step:
        step(100 * MS)
        for number, client in clients.items():
            machine.fdinfo(number, busy(client, 10 * client))
        assert values(step(200 * MS)) == {"engine_gfx": 30}


def test_processes_are_kept_apart(machine):
    machine.hold(5, pid=4001)
    machine.fdinfo(5, busy(2, 0), pid=4001)

    with machine.reading("drm", pids=(4000, 4001, 4002)) as step:
        step(100 * MS)
        machine.fdinfo(5, busy(2, 50), pid=4001)
        assert [(each.process, each.value) for each in step(200 * MS)] == [(4000, 0), (4001, 50)]


def test_a_count_that_falls_back_is_not_counted_twice(machine):
    loads = []
    with machine.reading("drm") as step:
        for turn, total in enumerate([0, 50, 20, 60], 1):
            machine.fdinfo(5, busy(1, total))
            loads += values(step(turn * 100 * MS)).values()
            step("follow")

    assert loads == [50, 0, 10]


def test_a_descriptor_that_is_used_again_starts_anew(machine):
    with machine.reading("drm") as step:
        step(100 * MS)
        machine.fdinfo(5, busy(2, 5000))
        assert step(200 * MS) == []
        step("follow")
        assert step(300 * MS) == []
        machine.fdinfo(5, busy(2, 5020))
        assert values(step(400 * MS)) == {"engine_gfx": 20}


def test_malformed_and_excessive_lines_are_passed_over(machine):
    junk = ["drm-engine-gfx", "drm-engine-a: -5 ns", "drm-resident-b: lots", ":", "x" * 500]
    junk += [f"drm-resident-{'n' * 100}: 1", "drm-resident-vram: 1 KiB"]
    junk += [f"drm-cycles-e{number}: 1" for number in range(400)]
    machine.fdinfo(5, "\n".join(["drm-client-id: 1", *junk]))

    with machine.reading("drm") as step:
        step(100 * MS)
        assert values(step(200 * MS)) == {"resident_vram": 1024}


@pytest.mark.parametrize("driver, cure", [("panfrost", "echo 1"), ("panthor", "echo 3")])
def test_mali_with_profiling_off_is_explained(strobo, driver, cure):
    machine = Machine(strobo)
    folder = machine.gpu(driver, "fb000000.gpu", {"profiling": 0})
    machine.hold(5)
    machine.fdinfo(5, "drm-client-id: 1")

    with machine.reading("drm") as step:
        step("follow")

    assert machine.complaints.count(f"{cure} > {folder}/profiling") == 1
