"""Reads what the layer needs from vk.xml: only what vulkan_core.h declares."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

EXTENSION_ENUM_BASE = 1_000_000_000
EXTENSION_ENUM_BLOCK = 1000


@dataclass
class Parameter:
    declaration: str
    type: str
    name: str
    length: str | None

    @property
    def is_pointer(self) -> bool:
        return "*" in self.declaration or "[" in self.declaration


@dataclass
class Spelling:
    """One name of a command, and the extension that gives it, if one does."""

    name: str
    extension: str | None


@dataclass
class Command:
    name: str  # without the leading "vk"
    result: str
    parameters: list[Parameter]
    tasks: list[str]
    spellings: list[Spelling] = field(default_factory=list)

    def fields(self) -> dict[str, str]:
        """What the templates of hooks for command buffers are filled with."""
        return {
            "name": self.name,
            "result": self.result,
            "buffer": self.parameters[0].name,
            "parameters": ", ".join(each.declaration for each in self.parameters),
            "arguments": ", ".join(each.name for each in self.parameters),
        }

    @property
    def level(self) -> str:
        first = self.parameters[0].type
        if first in ("VkDevice", "VkQueue", "VkCommandBuffer"):
            return "device"
        return "instance" if first in ("VkInstance", "VkPhysicalDevice") else "global"


def snake_case(name: str) -> str:
    return re.sub("(?<=[a-z0-9])(?=[A-Z])|(?<=[a-z])(?=[0-9])", "_", name).lower()


def names_table(type_name: str) -> str:
    return snake_case(type_name) + "_names"


def is_for_vulkan(element: Element, attribute: str = "api") -> bool:
    return "vulkan" in element.get(attribute, "vulkan").split(",")


class Registry:
    def __init__(self, path: Path) -> None:
        self.root = ElementTree.parse(path).getroot()
        self.providers = [each for each in self.root.findall("feature") if is_for_vulkan(each)] + [
            each
            for each in self.root.findall("extensions/extension")
            if is_for_vulkan(each, "supported") and not each.get("platform")
        ]

    def required(self, tag: str) -> list[tuple[Element, Element]]:
        """Each required element with that tag, and the version or extension that requires it."""
        return [
            (element, provider)
            for provider in self.providers
            for block in provider.findall("require")
            if is_for_vulkan(block)
            for element in block.findall(tag)
            if is_for_vulkan(element)
        ]

    def commands(self) -> list[Command]:
        """The commands, each with its aliases folded in."""
        elements = [each for each in self.root.findall("commands/command") if is_for_vulkan(each)]
        aliases = {
            each.attrib["name"]: each.attrib["alias"] for each in elements if each.get("alias")
        }
        commands = {
            each.findtext("proto/name", ""): read_command(each)
            for each in elements
            if not each.get("alias")
        }

        for element, provider in self.required("command"):
            name = original = element.attrib["name"]
            while original in aliases:
                original = aliases[original]
            spelling = Spelling(name, provider.get("name") if provider.tag == "extension" else None)
            if spelling not in commands[original].spellings:
                commands[original].spellings.append(spelling)
        return [command for command in commands.values() if command.spellings]

    def structures(self) -> dict[str, str]:
        """The structure for each sType."""
        required = {element.attrib["name"] for element, _ in self.required("type")}
        return {
            member.attrib["values"]: structure.attrib["name"]
            for structure in self.root.findall("types/type[@category='struct']")
            if structure.attrib["name"] in required
            for member in structure.findall("member[@values]")
        }

    def members(self) -> dict[str, list[Parameter]]:
        """The members of each structure, under its aliases too."""
        elements = self.root.findall("types/type[@category='struct']")
        members = {each.attrib["name"]: read_parameters(each, "member") for each in elements}
        for each in elements:
            members[each.attrib["name"]] = members[each.get("alias", each.attrib["name"])]
        return members

    def format_sizes(self) -> dict[int, int]:
        """The bytes of a texel block, by the format's value."""
        values = {name: value for value, name in self.enumerations()["VkFormat"].items()}
        return {
            values[each.attrib["name"]]: int(each.attrib["blockSize"])
            for each in self.root.findall("formats/format")
            if each.attrib["name"] in values
        }

    def enumerations(self) -> dict[str, dict[int, str]]:
        """For each enum and flag type, the name of each value."""
        types: dict[str, dict[int, str]] = {}
        for block in self.root.findall("enums"):
            if block.get("type") in ("enum", "bitmask"):
                types[block.attrib["name"]] = {}
                for element in block.findall("enum"):
                    add_value(types[block.attrib["name"]], element, block)

        for element, provider in self.required("enum"):
            if element.get("extends"):
                add_value(types[element.attrib["extends"]], element, provider)
        return types


def read_parameters(element: Element, tag: str) -> list[Parameter]:
    return [
        Parameter(
            " ".join("".join(each.itertext()).split()),
            each.findtext("type", ""),
            each.findtext("name", ""),
            each.get("len"),
        )
        for each in element.findall(tag)
        if is_for_vulkan(each)
    ]


def read_command(element: Element) -> Command:
    parameters = read_parameters(element, "param")
    name = element.findtext("proto/name", "").removeprefix("vk")
    tasks = element.get("tasks", "").split(",")
    return Command(name, element.findtext("proto/type", ""), parameters, tasks)


def add_value(names: dict[int, str], element: Element, provider: Element) -> None:
    if "bitpos" in element.attrib:
        value = 1 << int(element.attrib["bitpos"])
    elif "offset" in element.attrib:
        extension = int(element.get("extnumber") or provider.attrib["number"])
        value = EXTENSION_ENUM_BASE + (extension - 1) * EXTENSION_ENUM_BLOCK
        value += int(element.attrib["offset"])
        value *= -1 if element.get("dir") == "-" else 1
    elif "value" in element.attrib:
        value = int(re.sub("U?L*$", "", element.attrib["value"]), 0)
    else:
        return
    names.setdefault(value, element.attrib["name"])
