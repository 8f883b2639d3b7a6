"""Whole programs: glmark2, ffmpeg, mpv and Chromium. None uses the network."""

import hashlib
import re
import subprocess
from pathlib import Path

from soak.case import Case, on_both_drivers, on_own_driver
from support import drivers

HERE = Path(__file__).parent
EVERY_FRAME = "0-999"

# Those with two inputs hang on lavapipe, without Strobo too.
FFMPEG_FILTERS = (
    "avgblur_vulkan",
    "chromaber_vulkan=dist_x=2:dist_y=1",
    "flip_vulkan",
    "gblur_vulkan",
    "libplacebo=w=320:h=240:deband=1",
    "scale_vulkan=w=96:h=64",
    "transpose_vulkan",
)


def output_of(*command, environment=None):
    return subprocess.run(command, env=environment, capture_output=True, text=True).stdout


def without_speeds(stdout, _directory):
    return re.sub(r"(FPS|Score):.*", "", stdout).splitlines()


def glmark2():
    """Its validation checks pixels but shows no frame, so each scene is also played."""
    listing = output_of("glmark2", "--list-scenes")
    plays = [f"--benchmark={name}:nframes=3" for name in re.findall(r"\[Scene\] (\w+)", listing)]
    runs = {"validate": ["--validate"], "play": ["--size=200x150", *plays]}
    settings = {"frames": EVERY_FRAME, "read_result": without_speeds}
    for program in ("glmark2", "glmark2-es2"):
        for name, options in runs.items():
            yield from on_both_drivers(
                "glmark2", f"{program} {name}", [program, *options], **settings
            )


def ffmpeg():
    start = """ffmpeg -v error -init_hw_device vulkan=v -filter_hw_device v
               -f lavfi -i testsrc=s=160x120:d=0.2 -vf""".split()
    for chain in FFMPEG_FILTERS:
        filters = f"format=yuv420p,hwupload,{chain},hwdownload,format=yuv420p"
        name = chain.partition("=")[0]
        yield Case("ffmpeg", name, [*start, filters, "-f", "framecrc", "-"])


def screenshot_checksums(_stdout, directory):
    paths = sorted(directory.glob("*.png"))
    return [f"{path.name} {hashlib.sha256(path.read_bytes()).hexdigest()}" for path in paths]


def mpv(environment):
    """It takes a software device only by its whole name."""
    devices = output_of("mpv", "--vulkan-device=help", environment=environment)
    listed = re.search(r"'(.*?)'", devices)
    if not listed:
        raise SystemExit(f"mpv lists no Vulkan device:\n{devices}")

    start = """mpv --no-config --no-audio --no-osc --osd-level=0 --pause --cache=yes
               --gpu-api=vulkan --gpu-sw=yes --geometry=320x240""".split()
    start += [f"--vulkan-device={listed[1]}", f"--script={HERE}/screenshots.lua"]
    start += ["av://lavfi:testsrc=s=160x120:d=2"]
    for output in ("gpu", "gpu-next"):
        for scaler in ("bilinear", "ewa_lanczos"):
            command = [*start, f"--vo={output}", f"--scale={scaler}"]
            settings = {"frames": EVERY_FRAME, "read_result": screenshot_checksums}
            yield Case("mpv", f"{output} {scaler}", command, **settings)


def logged_results(_stdout, directory):
    return re.findall(r'"result (.*)", source', (directory / "stderr").read_text(errors="replace"))


def chromium():
    start = """chromium --no-sandbox --disable-gpu-sandbox --ignore-gpu-blocklist --no-first-run
               --disable-gpu-watchdog --enable-logging=stderr --window-size=400,320
               --disable-quic --disable-background-networking --disable-component-update
               --disable-sync --user-data-dir=profile""".split()
    start += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--app={(HERE / 'webgl.html').as_uri()}"]
    settings = {"frames": EVERY_FRAME, "read_result": logged_results}
    yield on_own_driver("chromium", "ANGLE on GL", [*start, "--use-angle=gl"], **settings)
    if (drivers.CURRENT / drivers.MANIFEST).exists():  # on Debian's lavapipe it has no WebGL 2
        command = [*start, "--use-angle=vulkan"]
        settings |= {"env": drivers.lavapipe("current"), "needs_software": True}
        yield Case("chromium", "ANGLE on Vulkan", command, **settings)


def cases(environment):
    return [*ffmpeg(), *glmark2(), *mpv(environment), *chromium()]
