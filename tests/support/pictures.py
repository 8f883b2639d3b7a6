"""Runs the programs of tests/probe/vulkan/capture, and reads the pictures in a trace."""

import functools
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from support.harness import Trace

EVERY_CAPTURE = ("--capture", "framebuffer,targets,heatmap")
DEFAULT_FRAME = 5

IMAGES = """
    SELECT image.*, frame.number, resource.name AS resource_name, event.kind AS event_kind,
           event.label
    FROM image LEFT JOIN frame ON frame.id = image.frame
               LEFT JOIN resource ON resource.id = image.resource
               LEFT JOIN event ON event.id = image.event
    ORDER BY image.id
"""


def save_blobs(trace, hashes):
    """The files that hold those blobs of the trace."""
    trace.strobo.execute(trace.strobo.program("trace-blobs"), trace.path, *hashes)
    return [trace.strobo.directory / name for name in hashes]


def save_pngs(trace):
    """What `strobo images` writes, by the images' ids."""
    paths = trace.strobo.run("images", trace.path, "-o", "pngs").stdout.splitlines()
    return {int(path.split("-")[-2]): Image.open(trace.strobo.directory / path) for path in paths}


@dataclass
class Captured:
    trace: Trace
    readbacks: dict  # the program's own, by file name

    @functools.cached_property
    def all_images(self):
        rows = self.trace.query(IMAGES)
        stored = [row for row in rows if row["pixels"]]
        for row, path in zip(stored, save_blobs(self.trace, [row["pixels"] for row in stored])):
            row["bytes"] = path.read_bytes()
        return rows

    def images(self, **columns):
        return [row for row in self.all_images if columns.items() <= row.items()]

    def image(self, **columns):
        (row,) = self.images(**columns)
        return row

    def readback(self, name, frame=DEFAULT_FRAME):
        return self.readbacks[f"{name}.{frame}.raw"]

    def tiles(self, image):
        return self.trace.query(f"SELECT * FROM tile WHERE image = {image['id']} ORDER BY y, x")

    def disturbed(self):
        return self.trace.column("SELECT number FROM frame WHERE disturbed ORDER BY number")


def take_readbacks(directory: Path):
    readbacks = {path.name: path.read_bytes() for path in directory.glob("*.raw")}
    for name in readbacks:
        (directory / name).unlink()
    return readbacks


unrecorded_results = {}


def unrecorded_result(strobo, command, env):
    key = (strobo.environment["VK_ICD_FILENAMES"], command[0].name, *command[1:])
    if key not in unrecorded_results:
        bare = {**env, "VK_INSTANCE_LAYERS": "", "LSAN_OPTIONS": "detect_leaks=0"}
        output = strobo.execute(*command, env=bare).stdout
        unrecorded_results[key] = output, take_readbacks(strobo.directory)
    return unrecorded_results[key]


def capture(strobo, subject, *arguments, options=EVERY_CAPTURE, env=None, notices=0):
    """Records a program. Its output and its pixels in every frame must be those that it gives
    without Strobo, which also shows validation to be silent."""
    command = (strobo.program(f"capture-{subject}"), ".", *arguments)
    output, readbacks = unrecorded_result(strobo, command, env or {})
    trace = strobo.record(*command, options=options, env=env)

    assert trace.recording.stdout == output
    assert readbacks and take_readbacks(strobo.directory) == readbacks
    assert len(trace.rows("SELECT * FROM notice")) == notices
    assert trace.rows("SELECT * FROM loss") == []
    return Captured(trace, readbacks)
