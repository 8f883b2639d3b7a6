"""Labels, passes, secondaries and command buffers in any arrangement, against the mock driver's
known costs. The scene in programs/scenes/script.c explains the notation."""

import itertools
import random
from collections import Counter

import pytest

from support.vulkan import play_on_mock, walk

SECONDARIES, SUSPENDING, RESUMING = 1, 2, 4


def cost_of(word):
    if word[0] == "d":
        return (int(word[1:]) + 1) * 100_000
    return int(word[1:]) * 10_000 if word[0] == "c" else 0


def true_costs(words):
    """Each action with its label, the cost of each pass, and the cost of each label."""
    actions, passes, labels, open_labels = [], [], Counter(), []
    for word in words:
        if word[0] == "(":
            open_labels.append(word[1:])
        elif word == ")":
            open_labels.pop()
        elif word[0] == "<" and not int(word[1:]) & RESUMING:
            passes.append(0)
        elif cost_of(word):
            actions.append((open_labels[-1] if open_labels else None, cost_of(word)))
            labels.update(dict.fromkeys(open_labels, cost_of(word)))
            if word[0] == "d":
                passes[-1] += cost_of(word)
    return actions, passes, labels


def check(strobo, script, untimed=0):
    words = script.split()
    played = play_on_mock(strobo, "script", *words, timed=False)
    actions, passes, labels = true_costs(words)

    events = sorted((event for _, event in walk(played.submits)), key=lambda event: event.id)
    work = [event for event in events if event.kind in ("draw", "dispatch")]
    assert [(event.label, event.duration_ns) for event in work] == actions
    assert [event.duration_ns for event in events if event.kind == "pass"] == passes
    assert sum(filter(None, played.durations("submit"))) == sum(cost for _, cost in actions)

    reported = Counter()
    for label in played.events("label"):
        reported[label.name] += label.duration_ns or 0
    assert +reported == labels
    assert played.trace.value("SELECT total(count) FROM loss") == untimed


ARRANGEMENTS = {
    "an empty buffer": "[ ] ! [ ] [ c1 ] [ ] !",
    "a label in buffers of its own": "[ (a ] [ c1 ] [ c2 ] [ ) ] !",
    "a label that ends before a buffer's work": "[ (a c1 ] [ ) c2 ] !",
    "a label with no work": "[ (a ) c1 (b ) ] ! [ (c ) ] !",
    "a label that ends inside a pass": "[ (a c1 <0 d0 ) d1 > ] !",
    "a label that begins inside a pass": "[ <0 d0 (a d1 > c1 ) ] !",
    "a pass inside a secondary": "[ (a { (b <0 d0 > ) c1 } ) c2 ] !",
    "labels in the secondaries of a pass": "[ <1 { (a d0 ) } { (b d1 ) d2 } > ] !",
    "an empty secondary": "[ (a { } c1 { (b ) } ) ] !",
    "a label around a suspended pass": "[ (a c1 <2 d0 > ] [ <4 d1 > ) c2 ] !",
    "a label for each part of a suspended pass": "[ (a <2 d0 > ) ] [ (b <4 d1 > ) ] !",
    "a pass suspended within a buffer": "[ <2 d0 > <6 d1 > <4 d2 > ] !",
    "a pass suspended across an empty buffer": "[ <2 d0 > ] [ ] [ <4 d1 > ] !",
    "a pass suspended between secondaries": "[ { <2 d0 > } { <4 d1 > } ] !",
}


@pytest.mark.parametrize("name", ARRANGEMENTS)
def test_arrangements(plain_strobo, name):
    check(plain_strobo, ARRANGEMENTS[name])


@pytest.mark.parametrize(
    "script, untimed",
    [
        ("[ <2 d0 > ] [ { <4 d1 > } ] !", 1),
        ("[ { <2 d0 > } ] [ <4 d1 > ] !", 1),
        ("[ <3 { d0 } > ] [ <7 { d1 } > ] [ <5 { d2 } > ] !", 3),
    ],
)
def test_a_buffer_with_no_legal_place_for_a_stamp_is_untimed_but_its_work_is_not(
    plain_strobo, script, untimed
):
    check(plain_strobo, script, untimed)


class Author:
    """Writes valid scripts at random."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = itertools.count()

    def some(self, *writers):
        """Up to three pieces, any of which may have a label."""
        pieces = []
        for _ in range(self.random.randint(0, 3)):
            piece = self.random.choice(writers)()
            labelled = self.random.random() < 0.4
            pieces.append(f"(l{next(self.names)} {piece} )" if labelled else piece)
        return " ".join(pieces)

    def draws(self):
        return self.some(lambda: f"d{self.random.randint(0, 3)}")

    def dispatch(self):
        return f"c{self.random.randint(1, 9)}"

    def inline_pass(self):
        return f"<0 {self.draws()} >"

    def pass_of_secondaries(self):
        return f"<{SECONDARIES} {{ {self.draws()} }} {{ {self.draws()} }} >"

    def suspended_pass(self):
        return f"<{SUSPENDING} {self.draws()} > ] [ <{RESUMING} {self.draws()} >"

    def secondary(self):
        return f"{{ {self.some(self.dispatch, self.inline_pass)} }}"

    def work(self):
        passes = (self.inline_pass, self.pass_of_secondaries, self.suspended_pass)
        return self.some(self.dispatch, self.secondary, *passes, lambda: "] [", lambda: "] ! [")

    def script(self):
        return " ".join(f"[ {self.some(self.work)} ] !" for _ in range(20))


@pytest.mark.parametrize("seed", range(3))
def test_random_arrangements(strobo, seed):
    check(strobo, Author(seed).script())
