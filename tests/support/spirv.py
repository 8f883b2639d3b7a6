"""Makes SPIR-V files, runs them through the rewriters, and their output through spirv-val."""

import struct
from pathlib import Path

# The oldest Vulkan that takes each minor version of SPIR-V.
ENVIRONMENTS = ["1.0", "1.1", "1.1", "1.1", "1.1spv1.4", "1.2", "1.3"]

# Zink's own shaders need the scalar layout. The rewriter adds no blocks.
VALIDATOR = ("spirv-val", "--scalar-block-layout")

OP_READ_CLOCK = 5056

FRAMES = [
    "if (colour.x > 0.3) { %s } else { %s }",
    "for (int i = 0; i < turns; i++) { %s if (colour.y > 2.0) break; %s }",
    "switch (int(shade.x)) { case 0: %s break; default: %s }",
    "%s if (colour.z > 0.7) return; %s",
]


def random_block(chance, statements, depth=3):
    """GLSL that nests some of the statements. It expects `colour`, `shade` and `turns`."""
    if depth == 0 or chance.random() < 0.2:
        return chance.choice(statements)
    return chance.choice(FRAMES) % tuple(
        random_block(chance, statements, depth - 1) for _ in range(2)
    )


def compile_shader(strobo, name, text, *options):
    source = strobo.directory / name
    source.write_text(text)
    strobo.execute("glslangValidator", "-V", *options, "-o", f"{name}.spv", source)
    return strobo.directory / f"{name}.spv"


def instructions(path):
    """Each as its opcode and its operands."""
    words = [word for (word,) in struct.iter_unpack("<I", path.read_bytes())]
    at = 5
    while at < len(words):
        end = at + (words[at] >> 16)
        yield words[at] & 0xFFFF, words[at + 1 : end]
        at = end


def rewrite(strobo, paths, entry="main", ways="heatmap subgroups"):
    """What the rewriter says of each file."""
    program = strobo.program("spirv-rewrite")
    return strobo.execute(program, ways, entry, *paths).stdout.splitlines()


def check_rewriting(strobo, paths, entry="main", ways="heatmap subgroups"):
    """Every file is rewritten to read the clock, and stays valid. Returns the new files."""
    assert rewrite(strobo, paths, entry, ways) == ["done"] * len(paths)
    outputs = [Path(f"{path}.out") for path in paths]

    for path in outputs:
        environment = ENVIRONMENTS[path.read_bytes()[5]]
        strobo.execute(*VALIDATOR, "--target-env", f"vulkan{environment}", path)
        assert [op for op, _ in instructions(path)].count(OP_READ_CLOCK) >= 2
    return outputs
