"""Traces whose memory is known because a test spelled it out, and ways to ask about memory."""

import itertools
import json

KIB, MIB, GIB = 1 << 10, 1 << 20, 1 << 30
FRAME_NS = 10_000_000
PROCESS, DEVICE, HEAP = 1, 2, 3


def during(frame, part=0.5):
    return int((frame + part) * FRAME_NS)


class Script:
    """One process with one device and one heap, and whatever rows are added."""

    def __init__(self, frames=0, heap_size=GIB, device_end=None):
        self.lines = []
        self.ids = itertools.count(10)
        self.add("process", id=PROCESS, pid=100, name="game")
        self.add("device", id=DEVICE, process=PROCESS, start_ns=0, end_ns=device_end)
        self.add("heap", id=HEAP, device=DEVICE, name="video", size=heap_size)
        for number in range(frames):
            span = {"start_ns": number * FRAME_NS, "duration_ns": FRAME_NS}
            self.new("frame", process=PROCESS, number=number, source="present", **span)

    def add(self, table, **columns):
        fields = [f"{key}={value}" for key, value in columns.items() if value is not None]
        self.lines.append("\t".join([table, *fields]) + "\n")

    def new(self, table, **columns):
        identity = next(self.ids)
        self.add(table, id=identity, **columns)
        return identity

    def allocation(self, size, start=0, end=None, **more):
        columns = {"heap": HEAP, "size": size, "start_ns": start, "end_ns": end, **more}
        return self.new("allocation", **columns)

    def resource(self, name, size, start=0, end=None, at=None, **more):
        """`at` is the allocation and the offset that it is bound to."""
        columns = {"device": DEVICE, "kind": "buffer", "name": name, "size": size, **more}
        resource = self.new("resource", start_ns=start, end_ns=end, **columns)
        if at:
            place = {"allocation": at[0], "offset": at[1], "size": size}
            self.new("binding", resource=resource, start_ns=start, **place)
        return resource

    def stack(self, *frames):
        """Each frame is a function, a line, and whether it is an allocator's."""
        stack = next(self.ids)
        for depth, (function, line, internal) in enumerate(frames):
            place = {"function": function, "file": f"/src/{function}.c", "line": line}
            self.add("stack_frame", stack=stack, depth=depth, internal=int(internal), **place)
        return stack

    def write(self, strobo, name="made.strobo"):
        script, path = strobo.directory / "script", strobo.directory / name
        script.write_text("".join(self.lines))
        with script.open() as lines, path.open("wb") as output:
            strobo.execute(strobo.program("memory-scribe"), stdin=lines, stdout=output)
        return strobo.open(path)


def ask(trace, command, *arguments, **options):
    result = trace.strobo.run(command, trace.path, *arguments, "--format", "json", **options)
    return json.loads(result.stdout)


def memory(trace, *arguments):
    return ask(trace, "memory", *arguments)


def leaks(trace, *arguments, **options):
    return ask(trace, "leaks", *arguments, **options)


def pick(rows, *keys):
    """Those values of each row; just the value for one key."""
    values = [tuple(row[key] for key in keys) for row in rows]
    return values if len(keys) > 1 else [value for (value,) in values]


def marked_line(source, mark):
    """The number of the one line that ends with the comment `line: MARK`."""
    lines = enumerate(source.read_text().splitlines(), 1)
    (number,) = [number for number, line in lines if line.endswith(f"// line: {mark}")]
    return number
