"""Shaders of random control flow, whose lines must run as often as a Python twin's do."""

import collections
import random

import pytest

from support import drivers
from support.pictures import capture
from support.spirv import compile_shader

# The pixels of the band that capture-bands shades with a file.
PIXELS = [(x, y) for x in range(96, 128) for y in range(40)]


class Leave(Exception):
    """Carries break, continue, return or discard out of the statements around it."""


class Program:
    """Writes GLSL a line at a time. Each method returns a function that runs what it wrote."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.lines = ["#version 450", "layout(location = 0) out vec4 colour;", "uint state;"]
        self.counts = collections.Counter()
        self.state = 0
        self.callees = {}

    def step(self):
        factor = self.chance.randrange(3, 99, 2)
        self.lines.append(f"state = (state * {factor}u + 7u) % 1009u;")
        line = len(self.lines)
        self.counts[line] = 0

        def run():
            self.counts[line] += 1
            self.state = (self.state * factor + 7) % 1009

        return run

    def leave(self, word):
        self.lines.append(f"if (state % 5u == 0u) {{ {word}; }}")

        def run():
            if self.state % 5 == 0:
                raise Leave(word)

        return run

    def call(self):
        name = self.chance.choice(list(self.callees))
        self.lines.append(f"{name}();")
        return self.callees[name]

    def choice(self, depth, ways_out):
        parts = self.chance.choice(
            [
                ("if (state % 3u == 0u) {", "} else if (state % 3u == 1u) {", "} else {", "}"),
                (
                    "switch (state % 3u) { case 0u:",
                    "break; case 1u:",
                    "break; default:",
                    "break; }",
                ),
            ]
        )
        arms = []
        for part in parts[:-1]:
            self.lines.append(part)
            arms.append(self.block(depth, [word for word in ways_out if word != "break"]))
        self.lines.append(parts[-1])
        return lambda: arms[self.state % 3]()

    def loop(self, depth, ways_out):
        self.lines.append("for (uint turns = state % 4u; turns > 0u; turns--) {")
        body = self.block(depth, [*ways_out, "break", "continue"])
        self.lines.append("}")

        def run():
            for _ in range(self.state % 4):
                if run_until(body, "break", "continue") == "break":
                    break

        return run

    def block(self, depth, ways_out):
        makers = [lambda: self.leave(self.chance.choice(ways_out))]
        makers += [self.call] * bool(self.callees)
        makers += [lambda: self.choice(depth - 1, ways_out)] * (depth > 0)
        makers += [lambda: self.loop(depth - 1, ways_out)] * 2 * (depth > 0)
        statements = [self.step(), self.chance.choice(makers)(), self.step()]
        return lambda: [statement() for statement in statements]

    def function(self, name, ways_out):
        self.lines.append(f"void {name}() {{")
        parts = [self.loop(1, ways_out), self.choice(0, ways_out)]
        self.lines.append("}")
        self.callees[name] = lambda: run_until(lambda: [part() for part in parts], "return")


def run_until(statements, *words):
    try:
        statements()
    except Leave as leaving:
        if leaving.args[0] not in words:
            raise
        return leaving.args[0]
    return None


@pytest.mark.parametrize(
    ("seed", "lines_by", "ways_out"),
    [(1, "-g", ["return"]), (3, "-gV", ["return", "discard"])],
)
def test_each_line_runs_as_often_as_it_does_in_python(plain_strobo, seed, lines_by, ways_out):
    program = Program(seed)
    program.function("inner", ways_out)
    program.function("outer", ways_out)
    program.lines += [
        "void main() {",
        "state = uint(gl_FragCoord.x) * 40u + uint(gl_FragCoord.y);",
        "outer();",
        "colour = vec4(float(state) / 1009.0);",
        "}",
    ]
    for x, y in PIXELS:
        program.state = x * 40 + y
        run_until(program.callees["outer"], "discard")

    plain_strobo.environment.update({**drivers.lavapipe("current"), **drivers.UNOPTIMISED})
    path = compile_shader(plain_strobo, "odd.frag", "\n".join(program.lines), lines_by)
    path.rename(path.with_name("odd.spv"))
    trace = capture(
        plain_strobo, "bands", f"seed{seed}", "odd", options=("--capture", "shaders")
    ).trace
    counted = dict(
        trace.rows("SELECT line, executions FROM shader_line WHERE file LIKE '%odd.frag'")
    )

    assert len(set(program.counts.values())) > 8
    assert {line: counted[line] for line in program.counts} == program.counts


def test_a_shader_too_branchy_for_a_software_driver_runs_unchanged_and_is_named(plain_strobo):
    branches = [f"if (state % {each}u == 0u) state += {each}u;" for each in range(2, 152)]
    lines = [
        "#version 450",
        "layout(location = 0) out vec4 colour;",
        "void main() { uint state = uint(gl_FragCoord.x);",
        *branches,
        "colour = vec4(float(state % 256u) / 255.0); }",
    ]
    plain_strobo.environment.update(drivers.UNOPTIMISED)
    path = compile_shader(plain_strobo, "odd.frag", "\n".join(lines), "-g")
    path.rename(path.with_name("odd.spv"))
    options = ("--capture", "shaders")
    trace = capture(plain_strobo, "bands", "branchy", "odd", options=options, notices=1).trace

    assert "so many branches" in trace.value("SELECT message FROM notice")
    assert trace.rows("SELECT * FROM shader_line WHERE file LIKE '%odd.frag'") == []
    assert trace.value("SELECT sum(invocations) FROM shader_profile") > 0
