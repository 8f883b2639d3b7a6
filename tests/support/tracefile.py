"""A second reader of trace files, written from docs/trace-format.md, that tests compare with."""

import ctypes
import struct
from dataclasses import dataclass

SCHEMA, TEXTS, ROWS, BLOB, INDEX, DIGEST, INDEX_PAGE, OUTLINE = range(1, 9)
FILE_HEADER_SIZE = TRAILER_SIZE = 16
CHUNK_HEADER_SIZE = 88

ZSTD = ctypes.CDLL("libzstd.so.1")
ZSTD.ZSTD_decompress.argtypes = [ctypes.c_char_p, ctypes.c_size_t] * 2


@dataclass
class Chunk:
    offset: int
    type: int
    table: int
    count: int
    size: int
    whole: bytes

    def payload(self):
        stored = self.whole[CHUNK_HEADER_SIZE:]
        payload = ctypes.create_string_buffer(self.size)
        assert ZSTD.ZSTD_decompress(payload, self.size, stored, len(stored)) == self.size
        return payload.raw


def chunks_of(content):
    offset = FILE_HEADER_SIZE
    while content[offset : offset + 4] == b"SCHK":
        kind, table, count, _, size, stored = struct.unpack_from("<HHIIII", content, offset + 4)
        end = offset + CHUNK_HEADER_SIZE + stored
        yield Chunk(offset, kind, table, count, size, content[offset:end])
        offset = end


def without_digests(content):
    """The same rows, in a closed file that a reader must scan."""
    dropped = DIGEST, INDEX_PAGE, OUTLINE
    kept = [chunk.whole for chunk in chunks_of(content) if chunk.type not in dropped]
    return content[:FILE_HEADER_SIZE] + b"".join(kept) + bytes(TRAILER_SIZE)


def values_of(varints):
    value = number = shift = 0
    for byte in varints:
        number |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            value = ctypes.c_int64(value + (number >> 1 ^ -(number & 1))).value
            number = shift = 0
            yield value


def columns_of(chunk):
    payload = chunk.payload()
    while payload:
        (size,) = struct.unpack_from("<I", payload)
        presence, body, payload = payload[4], payload[5 : 4 + size], payload[4 + size :]
        bitmap_size = (chunk.count + 7) // 8 if presence == 2 else 0
        present = (-1, 0, int.from_bytes(body[:bitmap_size], "little"))[presence]
        values = values_of(body[bitmap_size:])
        yield [next(values) if present >> row & 1 else None for row in range(chunk.count)]


def texts_of(content):
    """By number, with None for 0."""
    payloads = [chunk.payload() for chunk in chunks_of(content) if chunk.type == TEXTS]
    return [None, *b"".join(payloads).decode().split("\0")]


def stored_tables(content):
    """For each table, its columns' types by name and its rows as they are stored."""
    schema, *chunks = chunks_of(content)
    tables = []
    for name, *columns in map(str.split, schema.payload().decode().splitlines()):
        tables.append((name, dict(column.split(":") for column in columns), []))
    for chunk in chunks:
        if chunk.type == ROWS:
            _, types, rows = tables[chunk.table]
            rows += [dict(zip(types, row)) for row in zip(*columns_of(chunk))]
    return {name: (types, rows) for name, types, rows in tables}
