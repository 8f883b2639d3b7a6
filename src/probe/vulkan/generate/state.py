"""Writes a hook for every command that binds or sets state for later draws."""

import re
import zlib

from registry import Command, Parameter, Registry, names_table, snake_case

SETS_STATE = re.compile("Cmd(Set|Bind|Push)")

# These have hooks of their own, or set nothing that a draw reads.
OTHERS = re.compile(
    "Cmd(SetEvent|BindPipeline$|BindShaders|SetDeviceMask|SetCheckpoint|SetPerformance)"
)

# What heatmaps and profiles have to follow, at any detail.
RULE_OUT = "hazard_note(&own->choice.hazards_ruled_out, HAZARD_{}, {});"
FOR_CAPTURES = {
    "viewport": "own->is_upright = (pViewports->height < 0) != enclosing_turns_viewports();",
    "alpha to coverage enable": RULE_OUT.format("CUTS_COVERAGE", "alphaToCoverageEnable"),
    "depth write enable": RULE_OUT.format("WRITES_DEPTH", "depthWriteEnable"),
    "stencil test enable": RULE_OUT.format("TESTS_STENCIL", "stencilTestEnable"),
    "ray tracing pipeline stack size": "own->rays.stack_size = pipelineStackSize;",
}

SLOT_ALIASES = {
    "descriptor set": "descriptor sets",
    "descriptor set with template": "descriptor sets",
}

FORMATS = {"float": "%g", "int32_t": "%d", "uint32_t": "%u", "uint16_t": "%u", "VkBool32": "%u"}

HOOK = """
static VKAPI_ATTR void VKAPI_CALL noted_{name}({parameters}) {{
    CommandBuffer *own = command_buffer_of({buffer});
    {always}
    if (own->state) {{
{body}
    }}
    own->next->{name}({arguments});
}}
"""


def sets_state(command: Command) -> bool:
    return bool(SETS_STATE.match(command.name)) and not OTHERS.match(command.name)


def slot_name(command: Command) -> str:
    """CmdSetViewportWithCount is "viewport"; CmdPushConstants2 is "push constants"."""
    stem = re.sub(r"^Cmd(Set|Bind)?|(WithCount)?\d?([A-Z]{2,})?$", "", command.name)
    words = snake_case(stem).replace("_", " ")
    return SLOT_ALIASES.get(words.removeprefix("push "), words)


def is_dynamic(command: Command) -> bool:
    return command.name.startswith("CmdSet") and "Descriptor" not in command.name


def faces_of(command: Command) -> dict[str, str]:
    """The slots that a command may set, each with the condition under which it does."""
    name = slot_name(command)
    if any(each.name == "faceMask" for each in command.parameters):
        return {
            name: "faceMask & VK_STENCIL_FACE_FRONT_BIT",
            f"back {name}": "faceMask & VK_STENCIL_FACE_BACK_BIT",
        }
    return {name: "true"}


def slot_constant(name: str) -> str:
    return "SLOT_" + name.upper().replace(" ", "_")


def write_slots(commands: list[Command]) -> tuple[str, str]:
    """The enum of slots, bindings before dynamic state, and the array of their names."""
    setters = list(filter(sets_state, commands))
    bindings = ["pipeline", *(slot_name(each) for each in setters if not is_dynamic(each))]
    names = list(dict.fromkeys(bindings + [name for each in setters for name in faces_of(each)]))

    constants = ", ".join(map(slot_constant, names))
    declaration = f"typedef enum {{ {constants}, STATE_SLOT_COUNT }} StateSlot;\n"
    declaration += f"enum {{ FIRST_DYNAMIC_SLOT = {len(set(bindings))} }};\n"
    declaration += "extern const char *const state_slot_names[STATE_SLOT_COUNT];\n"
    quoted = ", ".join(f'"{name}"' for name in names)
    return declaration, f"const char *const state_slot_names[] = {{{quoted}}};\n"


class StateWriter:
    def __init__(self, registry: Registry) -> None:
        self.members = registry.members()
        self.enumerations = registry.enumerations()

    def is_plain(self, type_name: str) -> bool:
        """Whether a value of that type is all of its meaning, with no pointers in it."""
        members = self.members.get(type_name, [])
        return all("*" not in each.declaration and self.is_plain(each.type) for each in members)

    def count_of(self, parameter: Parameter) -> str | None:
        """How many items a pointer or array has; None if that cannot be told simply."""
        if array := re.search(r"\[(\d+)\]", parameter.declaration):
            return array[1]
        if not self.is_plain(parameter.type) or parameter.declaration.count("*") > 1:
            return None
        if parameter.length is None:
            return None if parameter.type == "void" else "1"
        return parameter.length if parameter.length.isidentifier() else None

    def hash_lines(self, parameters: list[Parameter]) -> list[str] | None:
        lines = []
        for each in parameters:
            if not each.is_pointer:
                lines.append(f"hash = hash_word(hash, &{each.name}, sizeof {each.name});")
            elif count := self.count_of(each):
                item = "1" if each.type == "void" else f"sizeof *{each.name}"
                size = f"{each.name} ? {count} * {item} : 0"
                lines.append(f"hash = hash_add(hash, {each.name}, {size});")
            else:
                return None
        return [*lines, "hash |= hash == 0;"]

    def print_lines(self, type_name: str, value: str) -> list[str]:
        bits = type_name.replace("Flags", "FlagBits")
        if type_name in self.members:
            lines: list[str] = []
            for each in (each for each in self.members[type_name] if not each.is_pointer):
                lines += ['phrase_add(&value, "", " ");'] if lines else []
                lines += self.print_lines(each.type, f"{value}.{each.name}")
            return lines
        if bits in self.enumerations and not re.search("ColorComponent", bits):
            return [f'phrase_add(&value, "", "%s", enum_name({names_table(bits)}, {value}));']
        if type_name in FORMATS:
            return [f'phrase_add(&value, "", "{FORMATS[type_name]}", {value});']
        return [f'phrase_add(&value, "", "0x%llx", (unsigned long long){value});']

    def describe_lines(self, parameters: list[Parameter]) -> list[str]:
        """Prints the arguments, less the counts and first indices of arrays."""
        lines = []
        counts = {each.length for each in parameters}
        for each in parameters:
            if each.name in counts or each.name.startswith("first"):
                continue
            separator = 'phrase_add(&value, ", ", "%s", "");'
            if each.is_pointer:
                lines.append(
                    f"for (uint32_t at = 0; {each.name} && at < {self.count_of(each)}; at++) {{"
                )
                lines += [separator, *self.print_lines(each.type, f"{each.name}[at]"), "}"]
            else:
                lines += [separator, *self.print_lines(each.type, each.name)]
        return lines

    def body(self, command: Command, seed: int) -> list[str]:
        slot = slot_constant(slot_name(command))
        parameters = [each for each in command.parameters[1:] if each.name != "faceMask"]
        hashing = self.hash_lines(parameters)
        if hashing is None:
            return [f"draw_state_set(own->state, {slot}, 0);"]

        lines = [f"uint64_t hash = {seed}ULL * 0x9E3779B97F4A7C15U;", *hashing]
        if not is_dynamic(command):
            return [*lines, f"draw_state_set(own->state, {slot}, hash);"]
        return [
            *lines,
            "if (!is_interned(hash)) {",
            "Phrase value = {0};",
            *self.describe_lines(parameters),
            "intern_text_as(hash, value.text);",
            "}",
            *(
                f"if ({condition}) draw_state_set_value(own->state, {slot_constant(name)}, hash);"
                for name, condition in faces_of(command).items()
            ),
        ]

    def write(self, commands: list[Command]) -> str:
        headers = [
            "base/hash.h",
            "probe/core/intern.h",
            "probe/core/nesting.h",
            "probe/core/phrase.h",
            "probe/vulkan/capture/bind.h",
            "probe/vulkan/command_buffer.h",
            "probe/vulkan/hooks.h",
        ]
        source = "".join(f'#include "{header}"\n' for header in headers)
        hooks = ""

        for command in filter(sets_state, commands):
            # The seed keeps commands apart, and must not depend on the registry's version.
            seed = zlib.crc32(command.name.encode())
            body = "\n".join(" " * 8 + line for line in self.body(command, seed))
            always = FOR_CAPTURES.get(slot_name(command), "")
            source += HOOK.format(**command.fields(), always=always, body=body)
            is_needed = "captures_follow_state" if always else "may_list_draws"
            hooks += f"    HOOK_IF({command.name}, noted_{command.name}, {is_needed}),\n"

        return f"{source}\nconst Hook state_hooks[] = {{\n{hooks}    {{0}},\n}};\n"
