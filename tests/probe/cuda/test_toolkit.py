"""The probe's own declarations against the headers of the CUDA toolkit in CUDA_HOME."""

import os
import re
from pathlib import Path

import pytest

from support.harness import ROOT

HERE = Path(__file__).parent
TOOLKIT = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"))
FOLDERS = [TOOLKIT / "extras/CUPTI/include", TOOLKIT / "include"]
INCLUDES = [f"-I{folder}" for folder in [ROOT / "src", *FOLDERS]]
RECORDS = {
    "KERNEL": "Kernel",
    "COPY": "Memcpy",
    "PEER_COPY": "MemcpyPtoP",
    "SET": "Memset",
    "MEMORY": "Memory",
}


def header(name):
    for folder in FOLDERS:
        if (folder / name).exists():
            return (folder / name).read_text()
    pytest.skip(f"no {name} in {TOOLKIT}; set CUDA_HOME to a CUDA toolkit")


def newest(record):
    versions = re.findall(rf"}} CUpti_Activity{record}(\d+);", header("cupti_activity.h"))
    return f"CUpti_Activity{record}{max(map(int, versions))}"


def test_offsets_and_constants_are_the_toolkits(plain_strobo):
    header("nvtx3/nvToolsExt.h")
    records = [f"-D{macro}={newest(record)}" for macro, record in RECORDS.items()]

    plain_strobo.execute("cc", "-fsyntax-only", *INCLUDES, *records, HERE / "abi_check.c")


def test_every_hook_matches_a_function_of_the_driver():
    functions = re.findall(r"CBID_(cu\w+)", header("cupti_driver_cbid.h"))
    sources = "".join(path.read_text() for path in (ROOT / "src/probe/cuda").glob("*.c"))
    patterns = [pattern.replace("*", ".*") for pattern in re.findall(r'{"(cu[\w*]+)",', sources)]

    assert len(patterns) > 30
    assert [each for each in patterns if not any(re.fullmatch(each, f) for f in functions)] == []


def test_the_real_nvtx_reaches_the_probe(plain_strobo):
    header("nvtx3/nvToolsExt.h")
    plain_strobo.execute("cc", "-DHAVE_NVTX", *INCLUDES, HERE / "nvtx_subject.c", "-o", "subject")
    trace = plain_strobo.record("./subject")

    assert trace.column("SELECT name FROM zone ORDER BY id") == [
        "wide \u00e9\u6f22\U0001f600",
        "text",
        "registered",
        "started",
        "attributes",
        "frame",
    ]
    assert trace.column("SELECT source FROM frame") == ["label"]
