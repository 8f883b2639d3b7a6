"""Traces made row by row, so that a test knows every answer beforehand."""

US = 1_000
MS = 1_000_000
KINDS = "submit command_buffer label pass draw dispatch trace_rays build copy clear barrier".split()


class Script:
    """One process with one thread, device and queue. Work goes to the frame last begun."""

    def __init__(self, detail="passes", pid=4000):
        self.rows = []
        self.last_id = 0
        self.now = 0
        self.frames = []
        self.blobs = {}

        self.row("meta", key="detail", value=detail)
        self.process = self.add("process", pid=pid, name="game")
        self.thread = self.add("thread", process=self.process, tid=4000, name="main")
        self.device = self.add("device", process=self.process, api="any", name="Test GPU")
        self.queue = self.add("queue", device=self.device, kind="graphics", name="main queue")
        self.surface = self.new_id()

    def new_id(self):
        self.last_id += 1
        return self.last_id

    def row(self, table, /, **columns):
        fields = "".join(
            f"{name}\x1f{value}\x1f" for name, value in columns.items() if value is not None
        )
        self.rows.append(f"{table}\x1f{fields}\x1e")

    def add(self, table, /, **columns):
        self.row(table, id=self.new_id(), **columns)
        return self.last_id

    def frame(self, duration, **columns):
        """Begins the next frame and returns its start."""
        start, self.now = self.now, self.now + duration
        usual = {
            "process": self.process,
            "surface": self.surface,
            "thread": self.thread,
            "source": "present",
            "number": len(self.frames),
            "startup": int(not self.frames),
            "disturbed": 0,
        }
        self.frames.append(
            self.add("frame", start_ns=start, duration_ns=duration, **usual | columns)
        )
        return start

    def in_frame(self):
        return {"frame": self.frames[-1] if self.frames else None}

    def call(self, kind, start, duration, **columns):
        usual = {"thread": self.thread, "name": kind, **self.in_frame()}
        return self.add("call", kind=kind, start_ns=start, duration_ns=duration, **usual | columns)

    def event(self, kind, start=None, duration=None, **columns):
        usual = {"queue": self.queue, "estimated": 0, **self.in_frame()}
        times = {"start_ns": start, "duration_ns": duration}
        return self.add("event", kind=KINDS.index(kind), **times | usual | columns)

    def submit(self, start, duration, delay=0, **columns):
        call = self.call("submit", start - delay, US)
        return self.event("submit", start, duration, call=call, **columns)

    def state(self, **pairs):
        state = self.new_id()
        for key, value in pairs.items():
            self.row("state", hash=state, key=key.replace("_", " "), value=value)
        return state

    def blob(self, content):
        """Returns the hash that stands for these bytes."""
        self.blobs[self.new_id()] = content
        return self.last_id

    def described(self, table, *rows):
        """A state that stands for attachments or barriers."""
        state = self.new_id()
        for row in rows:
            self.row(table, state=state, **row)
        return state

    def image(self, name, usage, **columns):
        state = self.state(width=640, height=480, usage=usage)
        usual = {"device": self.device, "kind": "image", "size": 1 << 20, "start_ns": 0}
        return self.add("resource", name=name, state=state, **usual | columns)

    def write(self, strobo):
        rows = strobo.directory / "rows"
        for key, content in self.blobs.items():
            (strobo.directory / f"blob{key}").write_bytes(content)
        blobs = [f"blob\x1f{key}\x1fblob{key}\x1f\x1e" for key in self.blobs]
        rows.write_text("".join(self.rows + blobs))
        path = strobo.directory / "script.strobo"
        with rows.open() as dictation:
            strobo.execute(strobo.program("scribe"), path, stdin=dictation)
        return strobo.open(path)


def pick(rows, *keys):
    """Those keys of each row: a tuple, or for one key its value."""
    return [tuple(row[key] for key in keys) if keys[1:] else row[keys[0]] for row in rows]


def refusal(trace, *arguments):
    """What a view says as it turns a question down."""
    return trace.strobo.run("report", trace.path, *arguments, status=2).stderr
