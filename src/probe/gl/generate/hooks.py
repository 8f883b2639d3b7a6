"""Writes each command's hook, and the entry points that lead to it. See probe/gl/lookup.h."""

import re

from registry import Command
from rules import Rule

HEADERS = (
    "buffer framebuffer hud/draw label lookup platform program snapshot stamp texture wait work"
).split()
SLOTS = 6


def fill(text: str, command: Command) -> str:
    def choose(match: re.Match[str]) -> str:
        choices = match[1].split("|")
        return next((each for each in choices if each in command.parameters), choices[-1])

    return re.sub(r"\$\((.*?)\)", choose, text).replace("COMMAND", f'"{command.name}"')


def write_hook(command: Command, rule: Rule) -> str:
    declarations = ", ".join(command.declarations) or "void"
    call = f"next({', '.join(command.parameters)})"
    returns = command.result != "void"

    if command.name.startswith(("egl", "glX", "X")):
        enter = "Id enclosing; if (!platform_enter(&enclosing))"
        leave = "platform_leave(enclosing);"
    else:
        enter = f"Context *context = context_enter(HOOK_{rule.when_paused}); if (!context)"
        leave = "context_leave(context);"

    parameters = [*command.declarations, f"{command.result} (*next)({declarations})"]
    return f"""
__attribute__((noinline)) static {command.result} hook_{command.name}({", ".join(parameters)}) {{
    {enter} return {call};
    {fill(rule.before, command)}
    {f"{command.result} result = " * returns}{call};
    {fill(rule.after, command)}
    {leave}
    {"return result;" * returns}
}}
"""


def write_entry_points(command: Command, index: int) -> str:
    name = command.name
    declarations = ", ".join(command.declarations) or "void"
    arguments = "".join(f"{parameter}, " for parameter in command.parameters)
    nothing = "" if command.result == "void" else "0"

    linked = f"""
__attribute__((visibility("default"))) {command.result} linked_{name}({declarations}) {{
    void *next = linked_function({index}, __builtin_return_address(0));
    if (!next) return {nothing};
    return hook_{name}({arguments}next);
}}
__asm__(".symver linked_{name}, {name}@STROBO_GL");
"""
    return linked + "".join(
        f"static {command.result} slot{slot}_{name}({declarations}) "
        f"{{ return hook_{name}({arguments}next_functions[{index}][{slot}]); }}\n"
        for slot in range(1, SLOTS)
    )


def write_directory(commands: list[Command]) -> str:
    """A switch and an array of arrays, since pointers would be relocated at every start."""
    names = "".join(f'    "{command.name}",\n' for command in commands)
    cases = "".join(
        f"    case {index * SLOTS + slot}: return slot{slot}_{command.name};\n"
        for index, command in enumerate(commands)
        for slot in range(1, SLOTS)
    )
    return f"""
_Static_assert(SLOT_COUNT == {SLOTS}, "lookup.h and the generator agree");
const size_t command_count = {len(commands)};
void *_Atomic next_functions[{len(commands)}][SLOT_COUNT];
const char command_names[][COMMAND_NAME_SIZE] = {{\n{names}}};

void *entry_point(size_t command, int slot) {{
    switch (command * SLOT_COUNT + slot) {{\n{cases}    default: return NULL;\n    }}
}}
"""


def write_hooks(hooked: list[tuple[Command, Rule]]) -> str:
    """`hooked` is sorted by name."""
    parts = ['#include "probe/core/nesting.h"\n']
    parts += [f'#include "probe/gl/{header}.h"\n' for header in HEADERS]
    parts += [f"#include <{header}.h>\n" for header in ("EGL/egl", "EGL/eglext", "GL/glx")]
    for index, (command, rule) in enumerate(hooked):
        parts += [write_hook(command, rule), write_entry_points(command, index)]
    return "".join(parts) + write_directory([command for command, _ in hooked])
