"""NVIDIA's OpenCL starts the CUDA driver. mock_opencl.c does the same."""

import sys

CUPTI = "SELECT count(*) FROM property WHERE key = 'cupti'"
OPENCL = "import ctypes; ctypes.CDLL('libnvidia-opencl.so.1')"
MAPS = "print('libcupti' in open('/proc/self/maps').read())"


def record_python(strobo, *statements):
    env = {"LD_LIBRARY_PATH": str(strobo.library("cuda"))}
    return strobo.record(sys.executable, "-c", "; ".join(statements), env=env)


def test_opencl_alone_does_not_load_cupti(plain_strobo):
    trace = record_python(plain_strobo, OPENCL, MAPS)

    assert trace.recording.stdout == "False\n"


def test_cuda_is_recorded_from_when_the_program_looks_up_the_driver(plain_strobo):
    trace = record_python(plain_strobo, OPENCL, MAPS, "ctypes.CDLL('libcuda.so.1').cuInit(0)", MAPS)

    assert trace.recording.stdout == "False\nTrue\n"
    assert trace.value(CUPTI) == 1


def test_a_program_that_links_the_driver_is_recorded_though_opencl_starts_it(plain_strobo):
    program = plain_strobo.program("cuda-subject")
    opencl = plain_strobo.library("cuda/libnvidia-opencl.so.1")
    beside = plain_strobo.record(
        "sh", "-c", f'LD_PRELOAD="$LD_PRELOAD:{opencl}" "$0" work', program
    )
    alone = plain_strobo.record(program, "work")

    kernels = "SELECT count(*) FROM event WHERE kind = 'dispatch'"
    assert beside.value(kernels) == alone.value(kernels) > 0
