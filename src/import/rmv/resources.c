#include "import/rmv/resources.h"

#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    HEADER_SIZE = 7,
    PAYLOAD_BIT = HEADER_SIZE * 8,
};

typedef enum {
    RESOURCE_IMAGE = 0,
    RESOURCE_BUFFER = 1,
    RESOURCE_HEAP = 11,
    RESOURCE_PIPELINE = 12,
    RESOURCE_DESCRIPTOR_POOL = 14,
    RESOURCE_INTERNAL = 16,
} ResourceType;

static const struct {
    const char *kind;
    size_t payload_size;
} types[] = {
    {"image", 38},
    {"buffer", 11},
    {"gpu_event", 1},
    {"border_palette", 1},
    {"indirect_generator", 0},
    {"motion_estimator", 0},
    {"performance_experiment", 12},
    {"query_pool", 1},
    {"video_decoder", 4},
    {"video_encoder", 6},
    {"timestamp", 0},
    {"heap", 10},
    {"pipeline", 19},
    {"descriptor_heap", 4},
    {"descriptor_pool", 3},
    {"command_pool", 44},
    {"internal", 1},
    {"work_graph", 17},
};

static ResourceType type_of(const Token *token) {
    return (ResourceType)token_bits(token, 48, 53);
}

static uint64_t payload_bits(const Token *token, unsigned first, unsigned count) {
    return token_bits(token, PAYLOAD_BIT + first, PAYLOAD_BIT + first + count - 1);
}

// From version 1.6, each of an image's three extents has one more bit.
static bool has_wide_extents(const Token *token) {
    return token->stream->version >= RMV_VERSION(1, 6);
}

size_t creation_size(const Token *rest) {
    ResourceType type = type_of(rest);
    if (type >= COUNT_OF(types)) {
        return 0;
    }

    size_t size = HEADER_SIZE + types[type].payload_size;
    if (type == RESOURCE_DESCRIPTOR_POOL) {
        return size + 4 * payload_bits(rest, 16, 8);
    }
    return size + (type == RESOURCE_IMAGE && has_wide_extents(rest));
}

static unsigned image_extent_bits(const Token *token) {
    return has_wide_extents(token) ? 14 : 13;
}

// An image's field, placed from the end of its extents.
static uint64_t image_bits(const Token *token, unsigned first, unsigned count) {
    return payload_bits(token, 37 + 3 * image_extent_bits(token) + first, count);
}

static int64_t size_of(const Token *token) {
    switch (type_of(token)) {
    case RESOURCE_IMAGE:
        return (int64_t)image_bits(token, 52, 32);
    case RESOURCE_BUFFER:
        return (int64_t)payload_bits(token, 24, 63);
    case RESOURCE_HEAP:
        return (int64_t)payload_bits(token, 5, 63);
    default:
        return MISSING;
    }
}

static void write_text(TraceWriter *writer, uint64_t hash, const char *key, const char *value) {
    StateRow row = {hash, trace_text(writer, key), trace_text(writer, value)};
    trace_write(writer, &row);
}

static void write_number(TraceWriter *writer, uint64_t hash, const char *key, uint64_t number) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, number);
    write_text(writer, hash, key, digits);
}

static void write_image(TraceWriter *writer, uint64_t hash, const Token *token) {
    static const char *const extents[] = {"width", "height", "depth"};
    char format[32];
    write_text(writer, hash, "format", image_format_name(format, image_bits(token, 12, 8)));

    unsigned bits = image_extent_bits(token);
    for (unsigned axis = 0; axis < COUNT_OF(extents); axis++) {
        write_number(writer, hash, extents[axis], payload_bits(token, 37 + axis * bits, bits) + 1);
    }
    write_number(writer, hash, "layers", image_bits(token, 24, 11) + 1);
    write_number(writer, hash, "mips", image_bits(token, 20, 4));
    write_number(writer, hash, "samples", UINT64_C(1) << image_bits(token, 35, 3));
}

static void write_pipeline(TraceWriter *writer, uint64_t hash, const Token *token) {
    char digits[33];
    snprintf(digits, sizeof digits, "%016" PRIx64 "%016" PRIx64, payload_bits(token, 8, 64),
             payload_bits(token, 72, 64));
    write_text(writer, hash, "hash", digits);
}

void describe_resource(TraceWriter *writer, Map *written_states, const Token *token,
                       ResourceRow *resource) {
    ResourceType type = type_of(token);
    resource->kind = trace_text(writer, types[type].kind);
    resource->size = size_of(token);
    resource->implicit = type == RESOURCE_INTERNAL;
    if (type != RESOURCE_IMAGE && type != RESOURCE_PIPELINE) {
        return;
    }

    resource->state = hash_bytes(token->bytes + HEADER_SIZE, token->size - HEADER_SIZE);
    if (!map_get(written_states, resource->state)) {
        map_put(written_states, resource->state, true);
        (type == RESOURCE_IMAGE ? write_image : write_pipeline)(writer, resource->state, token);
    }
}
