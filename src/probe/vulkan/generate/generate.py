"""Generates the layer's dispatch tables, names and action hooks: generate.py VK_XML DIRECTORY"""

import re
import sys
from pathlib import Path

from actions import write_actions
from registry import Command, Registry, names_table, snake_case
from state import StateWriter, write_slots

NOTICE = "// Generated from vk.xml by src/probe/vulkan/generate.\n"
LEVELS = ("instance", "device")


def short_name(type_name: str, value_name: str) -> str:
    """VK_FORMAT_R8_UNORM of VkFormat is R8_UNORM; VK_ACCESS_2_SHADER_READ_BIT is SHADER_READ."""
    stem = re.sub("[A-Z]{2,}$", "", type_name).replace("FlagBits", "")
    name = value_name.removeprefix(snake_case(stem).upper() + "_").removeprefix("VK_")
    return re.sub("_BIT(?=_[A-Z]+$|$)", "", name) if "FlagBits" in type_name else name


def write_header(commands: list[Command], enumerations: dict[str, dict[int, str]]) -> str:
    lines = ["#pragma once", '#include "probe/vulkan/registry.h"']
    for level in LEVELS:
        lines.append("\ntypedef struct {")
        lines += [f"    PFN_vk{each.name} {each.name};" for each in commands if each.level == level]
        lines.append(f"}} {level.title()}Dispatch;\n")
    lines += [f"extern const EnumName {names_table(name)}[];" for name in enumerations]
    return "\n".join(lines) + "\n"


def write_spellings(commands: list[Command], level: str) -> list[str]:
    lines = [f"\nconst Spelling {level}_spellings[] = {{"]
    for command in (each for each in commands if each.level == level):
        offset = f"offsetof({level.title()}Dispatch, {command.name})"
        for spelling in command.spellings:
            extension = f'"{spelling.extension}"' if spelling.extension else "NULL"
            lines.append(f'    {{"{spelling.name}", "vk{command.name}", {extension}, {offset}}},')
    return lines + ["    {0},", "};"]


def write_switch(signature: str, results: dict[str, str]) -> list[str]:
    cases = [f"    case {label}: return {result};" for label, result in results.items()]
    opening = [f"\n{signature} {{", "    switch ((int)key) {"]
    return opening + cases + ["    default: return 0;", "    }", "}"]


def write_sizes(registry: Registry) -> list[str]:
    structures = {tag: f"sizeof({name})" for tag, name in registry.structures().items()}
    formats = {str(value): str(size) for value, size in registry.format_sizes().items()}
    return [
        *write_switch("size_t structure_size(VkStructureType key)", structures),
        *write_switch("uint32_t format_size(VkFormat key)", formats),
    ]


def write_names(type_name: str, names: dict[int, str]) -> list[str]:
    rows = [
        f'    {{{value % 2**64}U, "{short_name(type_name, name)}"}},'
        for value, name in names.items()
    ]
    return [f"\nconst EnumName {names_table(type_name)}[] = {{", *rows, "    {0},", "};"]


def write_tables(registry: Registry, commands: list[Command]) -> str:
    lines = ['#include "vulkan_tables.h"']
    for level in LEVELS:
        lines += write_spellings(commands, level)
    lines += write_sizes(registry)
    for type_name, names in registry.enumerations().items():
        lines += write_names(type_name, names)
    return "\n".join(lines) + "\n"


def main() -> None:
    registry = Registry(Path(sys.argv[1]))
    directory = Path(sys.argv[2])
    commands = registry.commands()

    directory.mkdir(parents=True, exist_ok=True)
    slots, slot_names = write_slots(commands)
    files = {
        "vulkan_tables.h": write_header(commands, registry.enumerations()) + slots,
        "vulkan_tables.c": write_tables(registry, commands) + slot_names,
        "vulkan_actions.c": write_actions(commands),
        "vulkan_state.c": StateWriter(registry).write(commands),
    }
    for name, text in files.items():
        (directory / name).write_text(NOTICE + text)


if __name__ == "__main__":
    main()
