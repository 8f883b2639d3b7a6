"""The sizes of pixel formats and types, which the registry gives only through their names."""

import re
from dataclasses import dataclass

HALF_SIZE_BLOCKS = "DXT1|RED_RGTC1|ETC1|RGB8_(PUNCHTHROUGH_ALPHA1_)?ETC2|R11_EAC"
PLAIN_TYPES = {"BYTE": 8, "SHORT": 16, "HALF": 16, "INT": 32, "FLOAT": 32, "DOUBLE": 64}


@dataclass
class Layout:
    channels: int = 0  # given where a pixel type decides the size
    bits: int = 0  # of a block, where the name decides it
    block_width: int = 1
    block_height: int = 1


def count_channels(word: str) -> int:
    if re.fullmatch("S?[RGBAE]+", word):
        return len(word.removeprefix("S"))
    return bool(re.fullmatch("RED|GREEN|BLUE|ALPHA|S?LUMINANCE|INTENSITY|DEPTH|STENCIL", word))


def format_layout(name: str) -> Layout:
    if block := re.search(r"ASTC_(\d+)x(\d+)", name):
        return Layout(bits=128, block_width=int(block[1]), block_height=int(block[2]))
    if re.search("COMPRESSED|ETC1", name):
        bits = 64 if re.search(HALF_SIZE_BLOCKS, name) else 128
        return Layout(bits=bits, block_width=4, block_height=4)
    if "565" in name:
        return Layout(bits=16)

    words = re.findall(r"([A-Z]+)(\d*)[A-Z]*", re.sub("_COMPONENT|_INDEX", "", name))
    bits = sum(count_channels(word) * int(size) for word, size in words if size)
    return Layout(bits=bits) if bits else Layout(sum(count_channels(word) for word, _ in words))


def type_layout(name: str) -> Layout:
    """A plain type holds one channel; a packed one, such as UNSIGNED_SHORT_5_6_5, a pixel."""
    if packed := re.findall(r"\d+", name):
        return Layout(bits=sum(map(int, packed)))
    return Layout(1, next((bits for word, bits in PLAIN_TYPES.items() if word in name), 0))
