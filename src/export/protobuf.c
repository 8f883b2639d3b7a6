#include "export/protobuf.h"

enum {
    MAX_VARINT_SIZE = 10
};

typedef enum {
    WIRE_VARINT = 0,
    WIRE_FIXED64 = 1,
    WIRE_SIZED = 2
} WireType;

static size_t encode_varint(unsigned char *bytes, uint64_t value) {
    size_t size = 0;
    for (; value >= 0x80; value >>= 7) {
        bytes[size++] = (unsigned char)(value | 0x80);
    }
    bytes[size++] = (unsigned char)value;
    return size;
}

static void put_varint(Bytes *message, uint64_t value) {
    array_reserve(message, message->count + MAX_VARINT_SIZE);
    message->count += encode_varint(message->items + message->count, value);
}

static void put_tag(Bytes *message, int field, WireType type) {
    put_varint(message, (uint64_t)field << 3 | type);
}

static void put_bytes(Bytes *message, const void *bytes, size_t size) {
    array_append(message, bytes, size);
}

void put_integer(Bytes *message, int field, int64_t value) {
    put_tag(message, field, WIRE_VARINT);
    put_varint(message, (uint64_t)value);
}

void put_fixed64(Bytes *message, int field, uint64_t value) {
    put_tag(message, field, WIRE_FIXED64);
    put_bytes(message, &value, sizeof value);
}

void put_double(Bytes *message, int field, double value) {
    put_tag(message, field, WIRE_FIXED64);
    put_bytes(message, &value, sizeof value);
}

void put_text(Bytes *message, int field, const char *text) {
    if (text) {
        put_tag(message, field, WIRE_SIZED);
        put_varint(message, strlen(text));
        put_bytes(message, text, strlen(text));
    }
}

size_t open_message(Bytes *message, int field) {
    put_tag(message, field, WIRE_SIZED);
    return message->count;
}

void close_message(Bytes *message, size_t opened) {
    unsigned char prefix[MAX_VARINT_SIZE];
    size_t size = message->count - opened;
    size_t prefix_size = encode_varint(prefix, size);

    array_reserve(message, message->count + prefix_size);
    memmove(message->items + opened + prefix_size, message->items + opened, size);
    memcpy(message->items + opened, prefix, prefix_size);
    message->count += prefix_size;
}
