"""Reads commands and enumerants from Khronos's XML registry and from EGL's headers."""

import re
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree


@dataclass
class Command:
    name: str
    result: str
    declarations: list[str]

    @property
    def parameters(self) -> list[str]:
        return [re.findall(r"\w+", declaration)[-1] for declaration in self.declarations]


def commands_of_registry(path: Path) -> list[Command]:
    commands = []
    for element in ElementTree.parse(path).iterfind("commands/command"):
        prototype, *declarations = (
            "".join(part.itertext()) for part in element if part.tag in ("proto", "param")
        )
        name = element.findtext("proto/name", "")
        commands.append(Command(name, prototype.removesuffix(name).strip(), declarations))
    return commands


def commands_of_egl_header(path: Path) -> list[Command]:
    prototypes = re.findall(r"^EGLAPI (.+?)EGLAPIENTRY (\w+) \((.*)\);", path.read_text(), re.M)
    return [
        Command(name, result.strip(), [] if parameters == "void" else parameters.split(", "))
        for result, name, parameters in prototypes
    ]


def enumerants(path: Path, *groups: str) -> dict[int, str]:
    """The shortest name, without GL_, of each value in the groups."""
    names: dict[int, str] = {}
    for element in ElementTree.parse(path).iterfind("enums/enum"):
        if set(groups) & set(element.get("group", "").split(",")):
            value, name = int(element.attrib["value"], 0), element.attrib["name"][3:]
            names[value] = min(names.get(value, name), name, key=len)
    return dict(sorted(names.items()))
