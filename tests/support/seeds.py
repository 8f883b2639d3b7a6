"""Sound inputs for each fuzz target to start from."""

import gzip
import subprocess

from support import scenes
from support.counters import in_flight
from support.foreign import Rmv, chrome, complete
from support.harness import ROOT
from support.threads import stalled

MANGOHUD = (
    "os,cpu,gpu,ram,kernel,driver\nDebian,Zen,GPU,16,6.1,Mesa\nfps,frametime,gpu_load,elapsed\n"
)
SHADERS = (
    "demo/scene/shaders/basalt.frag",
    "demo/scene/shaders/blur.comp",
    "demo/scene/shaders/orb.vert",
    "tests/probe/vulkan/programs/shaders/band.mesh",
    "tests/probe/vulkan/programs/shaders/count.rgen",
)


def traces(strobo):
    demo = (strobo.path.with_name("strobo-demo"), "--size", "32x18", "--frames", 2)
    options = ("--stacks", "--frames", "1", "--capture", "framebuffer,heatmap")
    yield strobo.record(*demo, options=options).path.read_bytes()
    for scene in (scenes.game, in_flight, stalled):
        yield scene().write(strobo).path.read_bytes()


def converted(strobo, form, content):
    path = strobo.directory / "seed.strobo"
    path.write_bytes(content)
    command = [strobo.program("fuzz-make-seed"), form, path]
    return subprocess.run(command, capture_output=True, check=True).stdout


def trace(strobo):
    for content in traces(strobo):
        yield converted(strobo, "trace", content)
    yield content


def channel(strobo):
    return [converted(strobo, "channel", content) for content in traces(strobo)]


def chrome_json(strobo):
    kineto = chrome(
        complete("ProfilerStep#1", 5, 90, "user_annotation"),
        complete("aten::mm é", 10, 10, "cpu_op"),
        complete("cudaLaunchKernel", 12, 1, "cuda_runtime", correlation=1),
        complete("gemm", 50.125, 5, "kernel", pid=0, tid=7, correlation=1, grid=[1, 2, 3]),
        complete("Memcpy HtoD", 60, 5, "gpu_memcpy", pid=0, tid=7, bytes=64),
        {"ph": "B", "name": "open", "ts": 1, "pid": 1, "tid": 1},
        {"ph": "E", "ts": 2, "pid": 1, "tid": 1},
        {"ph": "C", "name": "load", "ts": 3, "pid": 1, "args": {"value": 0.5}},
        {"ph": "M", "name": "thread_name", "pid": 1, "tid": 1, "args": {"name": "main"}},
        deviceProperties=[{"id": 0, "name": "GPU", "totalGlobalMem": 1024}],
    ).encode()
    strobo.run("export", in_flight().write(strobo).path, "--to", "chrome", "-o", "own.json")
    return [kineto, gzip.compress(kineto), (strobo.directory / "own.json").read_bytes()]


def presentmon(_):
    identity = "Application,ProcessID,SwapChainAddress"
    logs = [
        f"{identity},FrameTime,GPUBusy\n" + "game.exe,42,0x1A,16.666667,10.5\n" * 3,
        f"{identity},TimeInSeconds,msBetweenPresents\n" + '"a,b",42,0x1A,1.5,NA\r\n' * 3,
        f"{identity},CPUStartQPC,MsBetweenAppStart,MsGPUBusy\n" + "g,42,0x1A,99,16.5,3\n" * 3,
    ]
    logs.append("\ufeff" + logs[0].replace(",", ";").replace(".", ","))
    return [log.encode() for log in logs]


def mangohud(_):
    rows = "".join(f"50,20,{90 + row},{(row + 1) * 20_000_000}\n" for row in range(4))
    return [
        (MANGOHUD + rows).encode(),
        ("v1\n0.8.1\n---SYSTEM INFO---\n" + MANGOHUD + rows).encode(),
    ]


def rmv(_):
    tokens = [
        Rmv.clock(),
        Rmv.allocate(1 << 20, 8192),
        Rmv.buffer(1, 4096),
        Rmv.name(1, "terrain"),
        Rmv.bind(1, 1 << 20, 4096),
        Rmv.wait(100),
        Rmv.destroy(1),
        Rmv.free(1 << 20),
    ]
    streams = [Rmv.stream_chunk(b"".join(tokens), packed) for packed in (False, True)]
    return [Rmv.old_file(*tokens), *map(Rmv.new_file, streams)]


def spirv(strobo):
    for source in SHADERS:
        for debugging in ("-g", "-gVS"):
            compile_it = ("glslangValidator", debugging, "--target-env", "vulkan1.2", ROOT / source)
            strobo.execute(*compile_it, "-o", "seed.spv")
            yield (strobo.directory / "seed.spv").read_bytes()


def config(_):
    return [
        b"# mine\npreset = mine\nposition = top-right\nscale = 1.5\nhistory = 8s\r\n"
        b"toggle-key = Ctrl+Shift+F12\n[mine]\n fps\n passes 3\n counter gpu_*\n[frame]\n limit\n"
    ]


# Each corpus, with the program that takes it.
CORPORA = {
    trace: "fuzz-trace",
    channel: "fuzz-channel",
    chrome_json: "fuzz-importer",
    presentmon: "fuzz-importer",
    mangohud: "fuzz-importer",
    rmv: "fuzz-importer",
    spirv: "fuzz-spirv",
    config: "fuzz-config",
}


def write_seeds(corpus, strobo, directory):
    directory.mkdir(parents=True, exist_ok=True)
    paths = []
    for number, content in enumerate(corpus(strobo)):
        paths.append(directory / f"seed-{number}")
        paths[-1].write_bytes(content)
    return paths
