"""Traces whose memory is known because a test spelled it out, and ways to ask about memory."""

import json

from support.scribe import MS, Script

KIB, MIB, GIB = 1 << 10, 1 << 20, 1 << 30
FRAME_NS = 10 * MS
HEAP = 1_000_000


def during(frame, part=0.5):
    return int((frame + part) * FRAME_NS)


class MemoryScript(Script):
    """A script with one heap, and frames of equal length."""

    def __init__(self, frames=0, heap_size=GIB):
        super().__init__()
        self.row("heap", id=HEAP, device=self.device, name="video", size=heap_size)
        for _ in range(frames):
            self.frame(FRAME_NS)

    def allocation(self, size, start=0, end=None, **more):
        columns = {"heap": HEAP, "size": size, "start_ns": start, "end_ns": end, **more}
        return self.add("allocation", **columns)

    def resource(self, name, size, start=0, end=None, at=None, **more):
        """`at` is the allocation and the offset that it is bound to."""
        columns = {"device": self.device, "kind": "buffer", "name": name, "size": size, **more}
        resource = self.add("resource", start_ns=start, end_ns=end, **columns)
        if at:
            place = {"allocation": at[0], "offset": at[1], "size": size}
            self.add("binding", resource=resource, start_ns=start, **place)
        return resource

    def stack(self, *frames):
        """Each frame is a function, a line, and whether it is an allocator's."""
        stack = self.new_id()
        for depth, (function, line, internal) in enumerate(frames):
            place = {"function": function, "file": f"/src/{function}.c", "line": line}
            self.row("stack_frame", stack=stack, depth=depth, internal=int(internal), **place)
        return stack

    def write(self, strobo, name="made.strobo"):
        return strobo.open(super().write(strobo).path.rename(strobo.directory / name))


def ask(trace, command, *arguments, **options):
    result = trace.strobo.run(command, trace.path, *arguments, "--format", "json", **options)
    return json.loads(result.stdout)


def memory(trace, *arguments):
    return ask(trace, "memory", *arguments)


def leaks(trace, *arguments, **options):
    return ask(trace, "leaks", *arguments, **options)


def marked_line(source, mark):
    """The number of the one line that ends with the comment `line: MARK`."""
    lines = enumerate(source.read_text().splitlines(), 1)
    (number,) = [number for number, line in lines if line.endswith(f"// line: {mark}")]
    return number
