"""PC sampling, modules and occupancy of CUDA kernels, through the mocks."""

import itertools
import os
import random
from pathlib import Path

import pytest

from support.live import count_so_far, live_recording, wait_until
from support.scribe import pick

HERE = Path(__file__).parent
TOOLKIT = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"))
SELECTED, MEMORY = 5, 9
SHADERS = ("--capture", "shaders")
SOURCE = "float x = *in;\nx = x * x;\natomicAdd(out, x);\n"
LAUNCH = "launch scale 256 32 0 -1"

# An ELF image laid out as a CUDA module is. `helper` lies 32 bytes into the kernel's code.
MODULE = """
.section .text.scale,"ax"
.type scale,@function
.type helper,@function
scale: .zero 32
helper: .zero 32
.section .nv.info
.byte 4, 0x2f, 8, 0
.long 1, {registers}
.section .debug_line
.zero {line_bytes}
"""

NVDISASM = """#!/bin/sh
cat <<'END'
\t.section\t.text.scale,"ax",@progbits
scale:
\t//## File "/src/kernel.cu", line 1
        /*0000*/                   LDG.E R0, desc[UR4][R2.64] ;
        /*0010*/               @P0 FMUL R0, R0, R0 ;
.L_x_0:
\t//## File "/src/kernel.cu", line 3
        /*0020*/                   REDG.E.ADD.F32 desc[UR4][R2.64], R0 ;
        /*0030*/              @!P1 BRA `(.L_x_0) ;
END
"""

SAMPLES = [
    f"sample scale 0 {SELECTED} 10",
    f"sample scale 16 {MEMORY} 60",
    f"sample scale 16 {SELECTED} 20",
    f"sample scale 32 {SELECTED} 4",
    f"sample scale 32 {SELECTED} 6",
]


def make_module(strobo, name="module", registers=32, has_lines=True):
    text = MODULE.format(registers=registers, line_bytes=int(has_lines))
    (strobo.directory / f"{name}.s").write_text(text)
    strobo.execute("cc", "-c", f"{name}.s", "-o", name)
    return f"load {name}"


def play(strobo, *script, options=SHADERS, **variables):
    (strobo.directory / "kernel.cu").write_text(SOURCE)
    (strobo.directory / "script").write_text("\n".join(script))
    with (strobo.directory / "script").open() as lines:
        program = strobo.program("cuda-sampling-subject")
        return strobo.record(program, options=options, env=variables, stdin=lines)


def install_nvdisasm(strobo):
    path = strobo.directory / "nvdisasm"
    path.write_text(NVDISASM)
    path.chmod(0o755)
    strobo.environment["PATH"] = f"{strobo.directory}:{strobo.environment['PATH']}"


@pytest.mark.parametrize("ending", ["", "destroy"])
def test_samples_reach_source_lines_with_their_stalls(strobo, ending):
    trace = play(strobo, make_module(strobo), LAUNCH, *SAMPLES, "drop 7", ending)
    (strobo.directory / "kernel.cu").unlink()
    code = trace.view("code")

    assert pick(code["lines"], "text", "samples", "share", "basis", "stalls") == [
        ("float x = *in;", 10, 0.1, "sampled", "selected 100%"),
        ("x = x * x;", 80, 0.8, "sampled", "long scoreboard 75%, selected 25%"),
        ("atomicAdd(out, x);", 10, 0.1, "sampled", "selected 100%"),
    ]
    assert pick(code["stalls"], "reason", "samples") == [("long scoreboard", 60), ("selected", 40)]
    assert trace.rows("SELECT what, count FROM loss") == [("PC samples that the GPU dropped", 7)]
    assert trace.column("SELECT name FROM event WHERE kind = 'dispatch'") == ["scale"]


def test_native_code_has_samples_blocks_and_classes(strobo):
    install_nvdisasm(strobo)
    script = [make_module(strobo), LAUNCH, *SAMPLES[:3], f"sample helper 0 {SELECTED} 10"]
    code = play(strobo, *script).view("code", "--form", "native", "--outline")

    assert [
        (" ".join(text.split()), *rest)
        for text, *rest in pick(code["lines"], "text", "samples", "origin", "fold_end")
    ] == [
        ("scale:", None, None, 3),
        ("0000 LDG.E R0, desc[UR4][R2.64] ;", 10, "kernel.cu:1", None),
        ("0010 @P0 FMUL R0, R0, R0 ;", 80, "kernel.cu:1", None),
        (".L_x_0:", None, None, 6),
        ("0020 REDG.E.ADD.F32 desc[UR4][R2.64], R0 ;", 10, "kernel.cu:3", None),
        ("0030 @!P1 BRA `(.L_x_0) ;", None, "kernel.cu:3", None),
    ]
    assert pick(code["symbols"], "name", "line") == [("scale", 1), (".L_x_0", 4)]
    assert dict(pick(code["classes"], "class", "share")) == {
        "arithmetic": 0.8,
        "memory": 0.1,
        "atomic": 0.1,
    }


def test_a_module_that_nothing_can_list_still_shows_where_samples_fell(strobo):
    trace = play(strobo, make_module(strobo, has_lines=False), LAUNCH, *SAMPLES)
    code = trace.view("code")

    assert pick(code["lines"], "text", "samples") == [("0000", 10), ("0010", 80), ("0020", 10)]
    assert "nvdisasm" in trace.text("code")
    assert "-lineinfo" in trace.text("code")


def test_a_kernel_whose_module_is_withheld_keeps_its_samples(strobo):
    code = play(strobo, LAUNCH, *SAMPLES).view("code")

    assert pick(code["lines"], "text", "samples") == [("0000", 10), ("0010", 80), ("0020", 10)]


def test_kernels_of_one_name_keep_their_own_modules(strobo):
    first = [make_module(strobo, "lean", 8), "launch scale 256 16 0 -1", SAMPLES[0]]
    second = [make_module(strobo, "heavy", 64), "launch scale 256 64 0 -1", SAMPLES[1]]
    trace = play(strobo, *first, *second)

    assert pick(trace.view("shaders")["shaders"], "samples") == [60, 10]
    statistics = trace.view("code")["statistics"]
    assert ("registers", "64") in pick(statistics, "name", "value")


def test_only_the_chosen_frames_are_sampled(strobo):
    frames = [(LAUNCH, f"sample scale 0 {SELECTED} {10**frame}", "frame") for frame in range(5)]
    script = [make_module(strobo), "frame", *itertools.chain(*frames)]
    trace = play(strobo, *script, options=(*SHADERS, "--frames", "2-3"))

    assert trace.value("SELECT sum(samples) FROM pc_sample") == 110
    assert trace.column("SELECT number FROM frame WHERE disturbed") == [2, 3]


def test_a_lasting_change_of_detail_does_not_widen_the_sampled_frames(strobo):
    program = [strobo.program("cuda-sampling-subject")]
    with live_recording(strobo, options=(*SHADERS, "--frames", "2"), program=program) as live:
        wait_until(lambda: count_so_far(live.trace, "process"))
        live.ctl("detail", "passes")
        print(make_module(strobo), *[LAUNCH, "frame"] * 5, file=live.recorder.stdin)
        live.finish()

    assert live.trace.column("SELECT number FROM frame WHERE disturbed") == [2]


def test_nothing_is_sampled_or_kept_unless_asked(strobo):
    trace = play(strobo, make_module(strobo), LAUNCH, *SAMPLES, options=())

    assert trace.rows("SELECT * FROM pc_sample") == trace.rows("SELECT * FROM shader") == []
    assert "one at a time" not in trace.text()


@pytest.mark.parametrize(
    "variables, advice",
    [
        ({"MOCK_CUPTI_SAMPLING": "35"}, "NVreg_RestrictProfilingToAdminUsers"),
        ({"MOCK_CUPTI_VERSION": "20"}, "CUDA 12.4"),
    ],
)
def test_a_refusal_is_explained_and_kernels_are_still_timed(strobo, variables, advice):
    trace = play(strobo, make_module(strobo), LAUNCH, *SAMPLES, LAUNCH, **variables)

    assert advice in " ".join(trace.column("SELECT message FROM notice"))
    assert trace.column("SELECT duration_ns FROM event WHERE kind = 'dispatch'") == [1000, 1000]


def test_damaged_modules_do_no_harm(strobo):
    make_module(strobo)
    whole = (strobo.directory / "module").read_bytes()
    chance = random.Random(1)
    script = []
    for number in range(200):
        damaged = bytearray(whole[: chance.choice([len(whole), chance.randrange(1, len(whole))])])
        for _ in range(8):
            damaged[chance.randrange(len(damaged))] = chance.choice([0, 1, 0x7F, 0xFF])
        (strobo.directory / f"damaged{number}").write_bytes(damaged)
        script += [f"load damaged{number}", LAUNCH, SAMPLES[0]]

    assert play(strobo, *script).value("SELECT sum(samples) FROM pc_sample") == 2000


def occupancies(strobo, shapes):
    launches = [f"launch k{index} {' '.join(map(str, each))}" for index, each in enumerate(shapes)]
    theory = play(strobo, *launches, options=()).view("occupancy")["theory"]
    by_name = {row["pipeline_name"]: row for row in theory}
    return [by_name[f"k{index}"] for index in range(len(shapes))]


def test_each_resource_limits_occupancy_in_its_turn(strobo):
    # An H100's multiprocessor: 64 warps, 32 blocks, 4 x 16K registers, 228 KiB with 1 KiB a block.
    cases = {
        (256, 32, 0, -1): (8, 1, "nothing"),
        (256, 33, 0, -1): (6, 0.75, "registers"),  # as if 40: 12 warps in each quarter
        (128, 168, 0, -1): (3, 0.1875, "registers"),
        (256, 32, 56 << 10, -1): (4, 0.5, "shared memory"),
        (256, 32, (56 << 10) + 1, -1): (3, 0.375, "shared memory"),
        (256, 32, 15 << 10, 25): (4, 0.5, "shared memory"),  # 57 KiB becomes 64
        (32, 32, 0, -1): (32, 0.5, "group size"),
        (768, 16, 0, -1): (2, 0.75, "group size"),
        (768, 32, 0, -1): (2, 0.75, "registers, group size"),
    }

    assert pick(occupancies(strobo, list(cases)), "groups", "occupancy", "limit") == list(
        cases.values()
    )


def test_occupancy_is_that_of_the_toolkits_calculator(plain_strobo):
    if not (TOOLKIT / "include/cuda_occupancy.h").exists():
        pytest.skip(f"no cuda_occupancy.h in {TOOLKIT}; set CUDA_HOME to a CUDA toolkit")
    threads = (1, 32, 96, 200, 256, 640, 1024)
    registers = (16, 33, 40, 64, 90, 168, 255)
    shared = (0, 100, 7000, 20 << 10, 75 << 10, 200 << 10)
    shapes = list(itertools.product(threads, registers, shared, (-1, 0, 30, 100)))
    (plain_strobo.directory / "shapes").write_text(
        "".join(f"{' '.join(map(str, shape))}\n" for shape in shapes)
    )

    plain_strobo.execute(
        "cc", "-DHAVE_TOOLKIT", f"-I{TOOLKIT}/include", HERE / "toolkit_occupancy.c"
    )
    with (plain_strobo.directory / "shapes").open() as lines:
        expected = list(map(int, plain_strobo.execute("./a.out", stdin=lines).stdout.split()))
    assert pick(occupancies(plain_strobo, shapes), "groups") == expected
