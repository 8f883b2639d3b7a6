// Reads the numbers of .eh_frame, which the Linux Standard Base describes under "Exception Frames".
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// DW_EH_PE_*: a size in the low bits, and what the value counts from in the high ones.
enum {
    POINTER_NATIVE = 0x00,
    POINTER_UNSIGNED_4 = 0x03,
    POINTER_UNSIGNED_8 = 0x04,
    POINTER_SIGNED_4 = 0x0b,
    POINTER_SIGNED_8 = 0x0c,
    POINTER_SIZE_MASK = 0x0f,
    POINTER_FROM_HERE = 0x10,
    POINTER_FROM_TABLE = 0x30,
    POINTER_BASE_MASK = 0x70,
};

// After a failure, all that is read is zero.
typedef struct {
    const uint8_t *next;
    const uint8_t *end;
    bool failed;
} FrameReader;

static inline void reader_skip(FrameReader *reader, uint64_t size) {
    reader->failed |= size > (uint64_t)(reader->end - reader->next);
    reader->next = reader->failed ? reader->end : reader->next + size;
}

// Little-endian, of up to 8 bytes.
static inline uint64_t read_fixed(FrameReader *reader, size_t size) {
    uint64_t value = 0;
    reader_skip(reader, size);
    if (!reader->failed) {
        memcpy(&value, reader->next - size, size);
    }
    return value;
}

static inline uint64_t read_leb128(FrameReader *reader, bool is_signed) {
    uint64_t value = 0;
    unsigned shift = 0;
    uint64_t byte = 0x80;
    for (; (byte & 0x80) && shift < 64; shift += 7) {
        byte = read_fixed(reader, 1);
        value |= (byte & 0x7f) << shift;
    }
    return is_signed && (byte & 0x40) && shift < 64 ? value | UINT64_MAX << shift : value;
}

static inline int64_t read_unsigned(FrameReader *reader) {
    return (int64_t)read_leb128(reader, false);
}

static inline int64_t read_signed(FrameReader *reader) {
    return (int64_t)read_leb128(reader, true);
}

static inline uintptr_t read_pointer(FrameReader *reader, unsigned encoding) {
    unsigned base = encoding & POINTER_BASE_MASK;
    uintptr_t origin = base == POINTER_FROM_HERE ? (uintptr_t)reader->next : 0;
    reader->failed |= base > POINTER_FROM_HERE;

    switch (encoding & POINTER_SIZE_MASK) {
    case POINTER_UNSIGNED_4:
        return origin + (uintptr_t)read_fixed(reader, 4);
    case POINTER_SIGNED_4:
        return origin + (uintptr_t)(int32_t)read_fixed(reader, 4);
    case POINTER_NATIVE:
    case POINTER_UNSIGNED_8:
    case POINTER_SIGNED_8:
        return origin + (uintptr_t)read_fixed(reader, 8);
    default:
        reader->failed = true;
        return 0;
    }
}
