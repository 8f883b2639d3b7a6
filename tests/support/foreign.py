"""Other tools' files, written from their specifications."""

import json
import struct

TICKS_PER_SECOND = 32_000_000  # so that one unit of a token's time is a microsecond


def write(strobo, content, name="input"):
    """Stores text or bytes under a name that does not give the format away, and opens it."""
    path = strobo.directory / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return strobo.open(path)


def refusal(strobo, content):
    """What Strobo says of a file that it must not accept."""
    result = strobo.run("report", write(strobo, content).path, status=2)
    assert result.stdout == ""
    return result.stderr


def chrome(*events, **more):
    return json.dumps({"traceEvents": events, **more})


def complete(name, ts, dur, cat="work", pid=1, tid=1, **args):
    return dict(ph="X", cat=cat, name=name, pid=pid, tid=tid, ts=ts, dur=dur, args=args)


def pack(size, fields):
    """A Radeon Memory Visualizer token, from values by their first bit."""
    return sum(value << bit for bit, value in fields.items()).to_bytes(size, "little")


class Rmv:
    @staticmethod
    def clock(units=1000):
        return pack(12, {4: units, 64: TICKS_PER_SECOND})

    @staticmethod
    def wait(microseconds):
        return pack(5, {0: 14, 4: 4, 8: microseconds})

    @staticmethod
    def allocate(address, size, heap=0):
        return pack(12, {0: 12, 8: size // 4096 - 1, 34: address, 82: heap})

    @staticmethod
    def free(address):
        return pack(7, {0: 11, 8: address})

    @staticmethod
    def buffer(number, size):
        return pack(7, {0: 13, 8: number, 46: 1, 48: 1}) + pack(11, {24: size})

    @staticmethod
    def destroy(number):
        return pack(5, {0: 15, 8: number})

    @staticmethod
    def bind(number, address, size):
        return pack(17, {0: 7, 8: address, 56: size, 104: number})

    @staticmethod
    def userdata(subtype, payload):
        return pack(4, {0: 4, 8: subtype, 12: len(payload)}) + payload

    @staticmethod
    def name(number, text):
        return Rmv.userdata(0, text.encode() + b"\0" + struct.pack("<I", number))

    @staticmethod
    def old_chunk(kind, body):
        return struct.pack("<BBxxHHi4x", kind, 0, 6, 1, 16 + len(body)) + body

    @staticmethod
    def old_file(*tokens, chunks=b""):
        header = struct.pack("<4sIIII36x", b"MINI", 1, 0, 0, 56)
        return header + chunks + Rmv.old_chunk(3, struct.pack("<QQ", 77, 0) + b"".join(tokens))

    @staticmethod
    def stream_chunk(tokens, compressed=False):
        return "RmtData", struct.pack("<IIQIHH", 77, 0, len(tokens), 0, 1, 8), tokens, compressed

    @staticmethod
    def new_file(*chunks):
        """Each chunk is a name, a header, data, and whether that is stored as a Zstandard frame."""
        body = index = b""
        for name, header, data, compressed in chunks:
            stored = zstandard_frame(data) if compressed else data
            at = 32 + len(body)
            places = at, len(header), at + len(header), len(stored), len(data) * compressed
            index += struct.pack("<16sB3xI5q", name.encode(), compressed, 1, *places)
            body += header + stored
        return struct.pack("<8sI4xqq", b"AMD_RDF ", 3, 32 + len(body), len(index)) + body + index


def zstandard_frame(data):
    """One raw block, as RFC 8878 lays it out."""
    header = struct.pack("<IBI", 0xFD2FB528, 0b10100000, len(data))
    return header + pack(3, {0: 1, 3: len(data)}) + data


def row(table, **columns):
    """A row of a trace, as Strobo's Chrome export spells it."""
    return {"ph": "M", "cat": f"strobo.{table}", "args": columns}
