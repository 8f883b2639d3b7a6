"""Plays the scenes of vulkan-scenes under Strobo, and checks what holds for every one of them."""

import functools
import re
from dataclasses import dataclass, field
from types import SimpleNamespace

from support.harness import Trace

DRAWS = ("--detail", "draws")

EVENTS = """
    SELECT event.*, pipeline.name AS pipeline_name, call.name AS call_name,
           call.start_ns AS call_start_ns
    FROM event LEFT JOIN pipeline ON pipeline.id = event.pipeline
               LEFT JOIN call ON call.id = event.call
    ORDER BY event.id
"""


@dataclass
class Played:
    trace: Trace
    log: list = field(default_factory=list)  # the mock driver's lines, without "mock "

    @functools.cached_property
    def all_events(self):
        events = {
            row["id"]: SimpleNamespace(**row, children=[]) for row in self.trace.query(EVENTS)
        }
        for event in events.values():
            if event.parent:
                events[event.parent].children.append(event)
        return list(events.values())

    @property
    def submits(self):
        """The scene's own, without those that open and close the stage."""
        roots = [event for event in self.all_events if not event.parent]
        return [root for root in roots if root.children[0].name != "stage"]

    def events(self, kind):
        return [event for _, event in walk(self.submits) if event.kind == kind]

    def durations(self, kind):
        return [event.duration_ns for event in self.events(kind)]

    def outline(self):
        """A line for each event, indented by its depth. The parts of one draw are left out."""
        return [
            "  " * depth + " ".join(filter(None, (event.kind, event.name)))
            for depth, event in walk(self.submits)
        ]


def walk(events, depth=0):
    for event in events:
        yield depth, event
        if event.kind != "draw":
            yield from walk(event.children, depth + 1)


def lines(text):
    """An outline as tests write it: a block of text, indented as a whole."""
    rows = text.strip("\n").rstrip().split("\n")
    margin = len(rows[0]) - len(rows[0].lstrip())
    return [row[margin:] for row in rows]


def end_of(event):
    return event.start_ns + event.duration_ns


def check_times(played):
    """Every event is timed, after the call that submitted it and inside its parent."""
    for _, event in walk(played.submits):
        assert event.start_ns is not None, f"untimed: {event}"
        assert event.call_name.startswith("vkQueueSubmit")
        assert event.call_start_ns <= event.start_ns
        for _, child in walk(event.children if event.kind != "draw" else []):
            assert child.start_ns is not None, f"untimed: {child}"
            assert event.start_ns <= child.start_ns <= end_of(child) <= end_of(event)
    assert played.trace.rows("SELECT * FROM loss") == []


def check_apart(events):
    """Each has times of its own, after those of the one before."""
    assert all(event.duration_ns > 0 for event in events)
    assert all(end_of(first) <= second.start_ns for first, second in zip(events, events[1:]))


unrecorded_outputs = {}


def unrecorded_output(strobo, command):
    key = (strobo.environment["VK_ICD_FILENAMES"], *command[1:])
    if key not in unrecorded_outputs:
        bare = {"VK_INSTANCE_LAYERS": "", "LSAN_OPTIONS": "detect_leaks=0"}
        unrecorded_outputs[key] = strobo.execute(*command, env=bare).stdout
    return unrecorded_outputs[key]


def play(strobo, *scene, options=DRAWS, timed=True, runs_alone=True, **more):
    """Records a scene on a real driver. It must print its results and nothing else, which shows
    validation to be silent, and those must be the results that it gives without Strobo."""
    command = (strobo.program("vulkan-scenes"), *scene)
    expected = unrecorded_output(strobo, command) if runs_alone else None
    played = Played(strobo.record(*command, options=options, **more))

    output = played.trace.recording.stdout
    assert re.fullmatch(r"(results \w{16}\n)+", output), output
    assert not runs_alone or output == expected
    if timed:
        check_times(played)
    return played


def mock_driver(strobo, **settings):
    """The variables that choose the mock driver; see its header for the settings."""
    variables = {f"MOCK_{name.upper()}": str(value) for name, value in settings.items()}
    return {"VK_ICD_FILENAMES": str(strobo.library("vulkan-mock.json")), **variables}


def play_on_mock(strobo, *scene, options=DRAWS, timed=True, status=0, **settings):
    command = (strobo.program("vulkan-scenes"), *scene)
    env = mock_driver(strobo, **settings)
    trace = strobo.record(*command, options=options, env=env, status=status)

    played = Played(trace, re.findall("^mock (.*)", trace.recording.stdout, re.MULTILINE))
    assert [line for line in played.log if line.startswith("violation")] == []
    if timed:
        check_times(played)
    return played
