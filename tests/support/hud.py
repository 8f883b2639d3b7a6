"""Runs programs under the HUD, and reads it off the screen as a person would."""

import contextlib
import os
import re
import signal
import subprocess
import time
from dataclasses import dataclass

from PIL import ImageChops, ImageGrab, ImageOps

from support.harness import Strobo
from support.live import wait_until

B8G8R8A8_UNORM, B8G8R8A8_SRGB = 44, 50
WINDOW = 400  # the side of the test programs' windows
MARGIN, WIDTH = 8, 258  # of the panel, at scale 1
PANEL_ON_WHITE = (45, 47, 52)  # 88% of #101318, and 12% of white
WELL = (0x22, 0x27, 0x2F)
PATIENCE = 60


def read_text(picture):
    """The light text in a picture, by OCR."""
    bright = ImageOps.invert(picture.convert("L")).point(lambda value: min(255, value * 4 // 3))
    large = bright.resize((picture.width * 3, picture.height * 3), resample=3)
    command = ["tesseract", "-", "-", "--psm", "6"]
    pixels = b"P5 %d %d 255\n" % large.size + large.tobytes()
    env = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    result = subprocess.run(command, input=pixels, capture_output=True, check=True, env=env)
    return result.stdout.decode()


def is_near(colour, expected, tolerance=3):
    return all(abs(left - right) <= tolerance for left, right in zip(colour, expected))


def panel_box(picture):
    """Where a picture of a white window is not white, or None."""
    return ImageChops.invert(picture.convert("RGB")).getbbox()


@dataclass
class Shown:
    strobo: Strobo
    display: dict
    recorder: subprocess.Popen

    def screenshot(self, box=(0, 0, WINDOW, WINDOW)):
        assert self.recorder.poll() is None, self.recorder.communicate()
        return ImageGrab.grab(box, xdisplay=self.display["DISPLAY"])

    def wait_for_panel(self, condition=bool, box=(0, 0, WINDOW, WINDOW)):
        """Until its box in a white window meets the condition. Returns that screenshot."""
        pictures = []

        def is_met():
            pictures[:] = [self.screenshot(box)]
            is_up = pictures[0].getpixel((0, 0)) == (255, 255, 255)
            return is_up and condition(panel_box(pictures[0]))

        wait_until(is_met, PATIENCE)
        return pictures[0]

    def wait_for_text(self, pattern, box=(MARGIN, MARGIN, MARGIN + WIDTH, 240)):
        deadline = time.monotonic() + PATIENCE
        while not (match := re.search(pattern, text := read_text(self.screenshot(box)), re.S)):
            assert time.monotonic() < deadline, f"the screen reads: {text}"
            time.sleep(0.2)
        return match

    def press(self, chord):
        self.strobo.execute("xdotool", "key", chord, env=self.display)

    def order(self, line):
        """Gives hud-vulkan a line, and returns what it printed until that was done."""
        print(line, file=self.recorder.stdin, flush=True)
        lines = []
        while (answer := self.recorder.stdout.readline()) != "done\n":
            assert answer, self.recorder.communicate()
            lines.append(answer.rstrip("\n"))
        return lines

    def values(self):
        pairs = (line.rsplit("=", 1) for line in self.order("values"))
        return {name: float(value.split()[0]) for name, value in pairs}

    def finish(self):
        """Ends hud-vulkan, and returns the rest of its output and the recorder's."""
        output = self.recorder.communicate(timeout=60)
        assert self.recorder.returncode == 0, output
        return output


@contextlib.contextmanager
def shown(strobo, display, *arguments, env=None):
    """Runs `strobo` in a process group of its own, apart from the user's config."""
    env = {
        "XDG_CONFIG_HOME": strobo.directory,
        "TMPDIR": strobo.directory,
        "LSAN_OPTIONS": "detect_leaks=0",
        **display,
        **(env or {}),
    }
    options = {"env": env, "stdin": subprocess.PIPE, "start_new_session": True}
    with strobo.start(strobo.path, *arguments, **options) as recorder:
        try:
            yield Shown(strobo, display, recorder)
        finally:
            if recorder.poll() is None:
                os.killpg(recorder.pid, signal.SIGKILL)

    # The next test must not see these windows.
    wait_until(lambda: not ImageGrab.grab(xdisplay=display["DISPLAY"]).getbbox())


def white_windows(strobo, count=1, format=B8G8R8A8_UNORM, space=0, grey=1, label="sky"):
    """The words that end a command line for hud-vulkan."""
    return ("--", strobo.program("hud-vulkan"), count, format, space, grey, label)


def write_config(strobo, text):
    """At the place where `shown` has Strobo look."""
    path = strobo.directory / "strobo" / "hud.conf"
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path
