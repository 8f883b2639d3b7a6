"""NVIDIA's OpenCL calls the CUDA injection. mock_opencl.c does the same."""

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


def test_cuda_is_recorded_from_when_the_program_itself_starts_the_driver(plain_strobo):
    trace = record_python(plain_strobo, OPENCL, MAPS, "ctypes.CDLL('libcuda.so.1').cuInit(0)", MAPS)

    assert trace.recording.stdout == "False\nTrue\n"
    assert trace.value(CUPTI) == 1
