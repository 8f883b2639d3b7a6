"""Generates the GL probe's hooks and tables: generate.py REGISTRY_FOLDER EGL_HEADER DIRECTORY"""

import sys
from collections.abc import Callable
from pathlib import Path

from formats import Layout, format_layout, type_layout
from hooks import write_hooks
from registry import Command, commands_of_egl_header, commands_of_registry, enumerants
from rules import find_rule

NOTICE = "// Generated from the Khronos registry by src/probe/gl/generate.\n"

# Enumerants that the registry leaves out of their groups.
MORE_FORMATS = {0x8D62: "RGB565", 0x93A1: "BGRA8_EXT"}
MORE_TYPES = {0x140B: "HALF_FLOAT", 0x8D61: "HALF_FLOAT_OES", 0x84FA: "UNSIGNED_INT_24_8"}
NAMED_GROUPS = (
    "BlendEquationModeEXT BlendingFactor BufferUsageARB CullFaceMode DepthFunction "
    "FrontFaceDirection StencilOp TextureTarget"
).split()


def write_table(name: str, names: dict[int, str], layout_of: Callable[[str], Layout]) -> str:
    rows = ""
    for value, text in names.items():
        layout = layout_of(text)
        sizes = f"{layout.channels}, {layout.bits}, {layout.block_width}, {layout.block_height}"
        rows += f'    {{{value:#x}, {sizes}, "{text}"}},\n'
    return f"\nconst Enumerant {name}[] = {{\n{rows}    {{0}},\n}};\n"


def write_tables(registry: Path) -> str:
    def write_names(name: str, *groups: str) -> str:
        return write_table(name, enumerants(registry, *groups), lambda _: Layout())

    formats = enumerants(registry, "InternalFormat", "SizedInternalFormat", "PixelFormat")
    return (
        '#include "probe/gl/format.h"\n'
        + write_table("pixel_formats", formats | MORE_FORMATS, format_layout)
        + write_table("pixel_types", enumerants(registry, "PixelType") | MORE_TYPES, type_layout)
        + write_names("primitive_modes", "PrimitiveType")
        + write_names("barrier_bits", "MemoryBarrierMask")
        + write_names("attribute_types", "AttributeType")
        + write_names("state_values", *NAMED_GROUPS)
    )


def main() -> None:
    registry, egl_header, directory = map(Path, sys.argv[1:])
    commands = (
        commands_of_registry(registry / "gl.xml")
        + commands_of_registry(registry / "glx.xml")
        + commands_of_egl_header(egl_header)
        + commands_of_egl_header(egl_header.with_name("eglext.h"))
        + [Command("XCloseDisplay", "int", ["Display *display"])]
    )
    commands.sort(key=lambda command: command.name)
    hooked = [(command, rule) for command in commands if (rule := find_rule(command.name))]

    directory.mkdir(parents=True, exist_ok=True)
    (directory / "gl_hooks.c").write_text(NOTICE + write_hooks(hooked))
    (directory / "gl_tables.c").write_text(NOTICE + write_tables(registry / "gl.xml"))


if __name__ == "__main__":
    main()
