"""hwmon, devfreq and the drivers' own files, as the kernel's documents give them."""

import pytest

from support.machine import Machine, values

MS = 1_000_000

AMD = {
    "gpu_busy_percent": 97,
    "mem_busy_percent": 31,
    "mem_info_vram_used": 5 << 30,
    "hwmon/hwmon3/freq1_input": 2_400_000_000,
    "hwmon/hwmon3/freq2_input": 1_000_000_000,
    "hwmon/hwmon3/temp1_input": 65500,
    "hwmon/hwmon3/temp2_input": 80000,
    "hwmon/hwmon3/power1_average": 180_000_000,
    "hwmon/hwmon3/in0_input": 1050,
    "hwmon/hwmon3/fan1_input": 1400,
}
AMD_VALUES = {
    "gpu_load": 97,
    "gpu_mem_load": 31,
    "gpu_vram_used": 5 << 30,
    "gpu_core_clock": 2400,
    "gpu_mem_clock": 1000,
    "gpu_temp": 65.5,
    "gpu_power": 180,
    "gpu_voltage": 1.05,
    "gpu_fan": 1400,
}

# What a system on a chip has outside the GPU's folder.
CHIP = {
    "devfreq/3d00000.gpu/cur_freq": 585_000_000,
    "devfreq/1d84000.ufshc/cur_freq": 75_000_000,
    "hwmon/hwmon0/name": "cpu_thermal",
    "hwmon/hwmon0/temp1_input": 70000,
    "hwmon/hwmon1/name": "gpu_thermal",
    "hwmon/hwmon1/temp1_input": 48000,
}


def machine_with(strobo, driver, files):
    machine = Machine(strobo)
    folder = machine.gpu(driver, "0000:03:00.0", files, nodes=("renderD128", "card0"))
    machine.write(machine.root / "sys/class", CHIP)
    machine.hold(5)
    machine.hold(6, "/dev/dri/card0")
    return machine, folder


@pytest.mark.parametrize(
    "driver, files, expected",
    [
        ("amdgpu", AMD, AMD_VALUES),
        ("i915", {"drm/card0/gt_act_freq_mhz": 1300}, {"gpu_core_clock": 1300}),
        (
            "xe",
            {"tile0/gt0/freq0/act_freq": 2850, "hwmon/hwmon2/temp2_input": 55000},
            {"gpu_core_clock": 2850, "gpu_temp": 55},
        ),
        (
            "panthor",
            {"devfreq/fb000000.gpu/cur_freq": 300_000_000},
            {"gpu_core_clock": 300, "gpu_temp": 48},
        ),
        ("msm_dpu", {}, {"gpu_core_clock": 585, "gpu_temp": 48}),
        ("v3d", {}, {}),
    ],
)
def test_each_drivers_sensors(strobo, driver, files, expected):
    machine, _ = machine_with(strobo, driver, files)
    with machine.reading("sensors") as step:
        assert values(step(MS)) == pytest.approx(expected)


def test_energy_becomes_power_and_a_reset_gives_no_sample(strobo):
    machine, folder = machine_with(strobo, "i915", {"hwmon/hwmon1/energy1_input": 0})
    powers = []
    with machine.reading("sensors") as step:
        for turn, microjoules in enumerate([9_000_000, 12_000_000, 0, 1_000_000], 1):
            machine.write(folder, {"hwmon/hwmon1/energy1_input": microjoules})
            powers += [
                (each.time_ns // MS, each.unit, each.value) for each in step(turn * 100 * MS)
            ]

    assert powers == [(100, "W", 30), (300, "W", 10)]


def test_a_gpu_that_sleeps_or_is_not_used_is_left_alone(strobo):
    machine, folder = machine_with(strobo, "amdgpu", {**AMD, "power/runtime_status": "suspended"})
    machine.gpu("amdgpu", "0000:04:00.0", AMD, nodes=("renderD129",))

    with machine.reading("sensors") as step:
        assert step(MS) == []
        machine.write(folder, {"power/runtime_status": "active", "gpu_busy_percent": ""})
        samples = step(2 * MS)

    assert {sample.gpu for sample in samples} == {"amdgpu 0000:03:00.0"}
    assert set(values(samples)) == set(AMD_VALUES) - {"gpu_load"}


def test_a_sensor_that_cannot_be_opened_is_named(strobo):
    machine, folder = machine_with(strobo, "amdgpu", {})
    machine.link(folder / "hwmon/hwmon0/temp1_input", "gone")

    with machine.reading("sensors") as step:
        assert step(MS) == []
    assert "hwmon0/temp1_input cannot be read" in machine.complaints
