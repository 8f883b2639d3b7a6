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

# An action's size, by a parameter that shows which it has.
AMOUNTS = [
    ("vertexCount", "vertexCount"),
    ("indexCount", "indexCount"),
    ("groupCountX", "(uint64_t)groupCountX * groupCountY * groupCountZ"),
    ("depth", "(uint64_t)width * height * depth"),
    ("dataSize", "dataSize"),
    ("size", "size == VK_WHOLE_SIZE ? 0 : size"),
]

SUM_REGIONS = """for (uint32_t at = 0; own->action && at < {list}regionCount; at++) {{
        own->action->amount += {list}pRegions[at].size;
    }}"""

PARTS = """
    for (uint32_t at = 0; at < drawCount; at++) {{
        const {type} *part = (const void *)((const char *){list} + (size_t)at * stride);
        action_add_part(own, part->{member}, instanceCount);
    }}"""

TIMED = """
static VKAPI_ATTR __attribute__((noinline)) {result} VKAPI_CALL timed_{name}({parameters}) {{
    CommandBuffer *own = command_buffer_of({buffer});
    action_begin(own, {kind}, "vk{name}");
    {measure}
    {before}{keep}own->next->{name}({arguments});{after}
    action_end(own);{parts}{give}
}}
"""

# Draws are the hot path: unless they are timed, they cost a lookup, an increment and a jump.
COUNTED = """
static VKAPI_ATTR void VKAPI_CALL counted_{name}({parameters}) {{
    DrawCounter *counter = counter_for({buffer});
    if (__builtin_expect(counter_is_held_by(counter, {buffer}), 1)) {{
        counter->draws++;
        counter->next->{name}({arguments});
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


def measure(command: Command) -> str:
    """The statement that gives an action its size, going by the names of its parameters."""
    names = {each.name for each in command.parameters}
    types = {each.type for each in command.parameters}
    instances = "instanceCount" if "instanceCount" in names else "0"

    if "Indirect" in command.name and {"buffer", "offset"} <= names and "NV" not in command.name:
        return note_indirect(command, names)
    if "VkBufferCopy" in types:
        return SUM_REGIONS.format(list="")
    if "VkCopyBufferInfo2" in types:
        return SUM_REGIONS.format(list="pCopyBufferInfo->")
    for needed, amount in AMOUNTS:
        if needed in names:
            return f"action_measure(own, {amount}, {instances});"
    return ""


def note_indirect(command: Command, names: set[str]) -> str:
    members = [".buffer = buffer", ".offset = offset"]
    if "countBuffer" in names:
        members += [".count_buffer = countBuffer", ".count_offset = countBufferOffset"]
    members.append(".most = " + next((n for n in ("drawCount", "maxDrawCount") if n in names), "1"))
    if "stride" in names:
        members.append(".stride = stride")
    if re.search("Dispatch|MeshTasks|Cluster", command.name):
        members.append(".is_grid = true")
    return f"indirect_note(own, &(IndirectSource){{{', '.join(members)}}});"


def list_parts(command: Command) -> str:
    for each in command.parameters:
        if each.type.startswith("VkMultiDraw"):
            member = "indexCount" if "Indexed" in each.type else "vertexCount"
            return PARTS.format(type=each.type, list=each.name, member=member)
    return ""


def around(command: Command) -> dict[str, str]:
    """Generated commands go with the program's own bindings, perhaps those of another buffer."""
    names = {each.name for each in command.parameters}
    if "GeneratedCommands" not in command.name:
        return {"before": "", "after": ""}

    bound = "command_buffer_of(stateCommandBuffer)" if "stateCommandBuffer" in names else "own"
    return {
        "before": f"capture_bind_originals({bound});\n    ",
        "after": f"\n    capture_bind_twins({bound});",
    }


def write_actions(commands: list[Command]) -> str:
    headers = ("action", "capture/bind", "hooks", "indirect")
    source = "".join(f'#include "probe/vulkan/{name}.h"\n' for name in headers)
    hooks = ""

    for command in filter(is_action, commands):
        returns = command.result != "void"
        fields = {
            **command.fields(),
            **around(command),
            "kind": kind_of(command),
            "measure": measure(command),
            "parts": list_parts(command),
            "keep": f"{command.result} result = " if returns else "",
            "give": "\n    return result;" if returns else "",
        }
        is_draw = fields["kind"] == "EVENT_DRAW"
        source += TIMED.format(**fields) + (COUNTED.format(**fields) if is_draw else "")
        hooks += f"    HOOK({command.name}, {'counted' if is_draw else 'timed'}_{command.name}),\n"

    return f"{source}\nconst Hook action_hooks[] = {{\n{hooks}    {{0}},\n}};\n"
