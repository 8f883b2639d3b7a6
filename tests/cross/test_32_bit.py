"""32-bit programs under the 64-bit recorder, on Debian's 32-bit Mesa."""

import pytest

from support import drivers
from support.architectures import I686, install_package, with_32_bit_drivers

SHAPE = "SELECT kind, name, label, count(*), count(duration_ns) FROM event GROUP BY 1, 2, 3"
RESOURCES = "SELECT kind, name, size, end_ns IS NULL FROM resource ORDER BY id"


@pytest.fixture
def strobo(plain_strobo):
    return with_32_bit_drivers(plain_strobo)


@pytest.mark.parametrize(
    "program", [("vulkan-scenes", "five-dispatches"), ("gl-work", "everything")]
)
def test_a_32_bit_program_is_recorded_as_its_64_bit_build_is(strobo, program):
    options = ("--detail", "draws")
    narrow = strobo.record(*I686.command(*program), options=options)
    wide = strobo.record(strobo.program(program[0]), program[1], options=options)

    assert narrow.value("SELECT count(duration_ns) FROM event WHERE kind = 'dispatch'") == 5
    assert narrow.rows(SHAPE) == wide.rows(SHAPE)
    assert narrow.rows(RESOURCES) == wide.rows(RESOURCES)
    assert narrow.rows("SELECT * FROM loss") == []


def test_children_of_both_sizes_share_a_trace_and_the_dynamic_linker_is_silent(strobo):
    script = '"$0" five-dispatches && "$1" five-dispatches'
    trace = strobo.record(
        "sh", "-c", script, *I686.command("vulkan-scenes"), strobo.program("vulkan-scenes")
    )

    assert trace.value("SELECT count(*) FROM process") == 2
    assert trace.view()["work"]["dispatches"] == 10
    assert "LD_PRELOAD" not in trace.recording.stderr


def test_the_current_vulkan_loader_finds_the_probe_under_the_shared_name(strobo):
    trace = strobo.record(
        strobo.program("vulkan-scenes"), "five-dispatches", env=drivers.lavapipe("current")
    )

    assert trace.view()["work"]["dispatches"] == 5


def test_stacks_of_a_32_bit_program_are_resolved(strobo):
    trace = strobo.record(*I686.command("vulkan-scenes", "five-dispatches"), options=["--stacks"])

    assert {"stage_open", "main"} <= set(trace.column("SELECT function FROM stack_frame"))


@pytest.mark.parametrize("preload, expected", [("", "null\n"), ("libGLESv2.so.2", "bound\n")])
def test_a_weak_reference_is_null_unless_a_library_defines_it(strobo, preload, expected):
    trace = strobo.record(*I686.command("gl-weak"), env={"LD_PRELOAD": preload})

    assert trace.recording.stdout == expected


def test_rtld_next_stays_relative_to_its_caller(strobo):
    preload = {"LD_PRELOAD": str(I686.build.directory / "test-lib/libgl-interposer.so")}

    assert strobo.record(*I686.command("gl-loader"), env=preload).recording.stdout == "getppid\n"


def test_the_debian_package_records_32_bit_programs_and_needs_no_32_bit_library(strobo):
    package = install_package(strobo, strobo.build, "root")
    strobo.path = strobo.directory / "root/usr/bin/strobo"

    assert "i386" not in strobo.execute("dpkg-deb", "--field", package, "Depends").stdout
    assert (
        strobo.record(*I686.command("vulkan-scenes", "five-dispatches")).view()["work"][
            "dispatches"
        ]
        == 5
    )


def test_cpu_samples_of_a_32_bit_program_have_their_stacks(strobo):
    program = I686.command("gl-work", "bands-as-passes")
    trace = strobo.record(*program, options=["--cpu"])
    if "not sampled" in trace.recording.stderr:
        pytest.skip("this machine forbids sampling")

    assert {"main", "run_scenario", "bands"} <= set(trace.column("SELECT function FROM cpu_path"))
