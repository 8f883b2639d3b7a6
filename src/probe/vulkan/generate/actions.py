"""Writes a hook for every command that makes the GPU do something."""

import re

from registry import Command

# Commands that the registry calls actions, but that only mark or measure other work.
BOOKKEEPING = re.compile(
    "Cmd(Begin|End|Next|Insert|Debug|Bind|Push|Control|ExecuteCommands|WriteTimestamp"
    "|WriteBufferMarker|ResetQueryPool|Set(?!Event))"
)

# The first match decides. Any other action is a dispatch.
KINDS = [
    ("CmdDraw", "DRAW"),
    ("CmdTraceRays", "TRACE_RAYS"),
    ("CmdBuild", "BUILD"),
    ("Cmd(Clear|Fill)", "CLEAR"),
    ("Cmd(Copy|Blit|Resolve|UpdateBuffer|Decompress|Convert|Write)", "COPY"),
    ("Cmd(PipelineBarrier|WaitEvents|SetEvent|ResetEvent)", "BARRIER"),
]

TIMED = """
static VKAPI_ATTR __attribute__((noinline)) {result} VKAPI_CALL timed_{name}({parameters}) {{
    CommandBuffer *own = command_buffer_of({buffer});
    action_begin(own, {kind}, "vk{name}");
    {keep}own->next->{name}({arguments});
    action_end(own);{give}
}}
"""

# Draws are the hot path: unless they are timed, they cost a lookup, an increment and a jump.
COUNTED = """
static VKAPI_ATTR void VKAPI_CALL counted_{name}({parameters}) {{
    CommandBuffer *own = command_buffer_peek({buffer});
    if (__builtin_expect(own && own->detail != DETAIL_DRAWS, 1)) {{
        own->draws++;
        own->next->{name}({arguments});
    }} else {{
        timed_{name}({arguments});
    }}
}}
"""


def is_action(command: Command) -> bool:
    acts = "action" in command.tasks or "synchronization" in command.tasks
    return acts and not BOOKKEEPING.match(command.name)


def kind_of(command: Command) -> str:
    if command.name.startswith("CmdExecuteGenerated"):
        return "own->in_pass ? EVENT_DRAW : EVENT_DISPATCH"
    matches = (kind for pattern, kind in KINDS if re.match(pattern, command.name))
    return "EVENT_" + next(matches, "DISPATCH")


def write_actions(commands: list[Command]) -> str:
    source = '#include "probe/vulkan/action.h"\n#include "probe/vulkan/hooks.h"\n'
    hooks = ""

    for command in filter(is_action, commands):
        returns = command.result != "void"
        fields = {
            "name": command.name,
            "result": command.result,
            "kind": kind_of(command),
            "buffer": command.parameters[0].name,
            "parameters": ", ".join(each.declaration for each in command.parameters),
            "arguments": ", ".join(each.name for each in command.parameters),
            "keep": f"{command.result} result = " if returns else "",
            "give": "\n    return result;" if returns else "",
        }
        is_draw = fields["kind"] == "EVENT_DRAW"
        source += TIMED.format(**fields) + (COUNTED.format(**fields) if is_draw else "")
        hooks += f"    HOOK({command.name}, {'counted' if is_draw else 'timed'}_{command.name}),\n"

    return f"{source}\nconst Hook action_hooks[] = {{\n{hooks}    {{0}},\n}};\n"
