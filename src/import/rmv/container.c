#include "import/rmv/container.h"

#include "base/map.h"
#include "base/range.h"
#include "import/rmv/rmv.h"

#include <zstd.h>

enum {
    OLD_HEADER_SIZE = 56,
    OLD_CHUNK_HEADER_SIZE = 16,
    NEW_HEADER_SIZE = 32,
    NEW_ENTRY_SIZE = 64,
    SEGMENT_SIZE = 24,
    NAME_SIZE = 128,

    MAX_STREAMS = 1024,
    MAX_EXPANDED_SIZE = 1 << 30, // of all compressed chunks together
};

typedef enum {
    OLD_STREAM = 3,
    OLD_SEGMENT = 4,
    OLD_SNAPSHOT = 6,
    OLD_ADAPTER = 7,
} OldChunkType;

// Part of the file. What lies outside one reads as empty or zero.
typedef struct {
    const unsigned char *bytes;
    size_t size;
} Slice;

typedef struct {
    Import *import;
    RmvFile *file;
    Slice whole;
    Map streams; // place + 1, by number + 1
    Bytes expanded;
    uint64_t expanded_total;
    Bytes surviving_snapshots;
    bool lists_snapshots;
} Reader;

uint64_t bits_at(const unsigned char *bytes, unsigned first, unsigned last) {
    uint64_t value = bytes[first / 8] >> first % 8;
    for (unsigned index = first / 8 + 1; index <= last / 8; index++) {
        value |= (uint64_t)bytes[index] << (index * 8 - first);
    }
    return value & UINT64_MAX >> (63 - (last - first));
}

static Slice part_of(Slice slice, uint64_t offset, uint64_t size) {
    offset = offset < slice.size ? offset : slice.size;
    return (Slice){slice.bytes + offset, size < slice.size - offset ? size : slice.size - offset};
}

static uint64_t number_at(Slice slice, size_t offset, unsigned size) {
    Slice field = part_of(slice, offset, size);
    return field.size == size ? bits_at(field.bytes, 0, size * 8 - 1) : 0;
}

static Text text_in(Reader *reader, Slice slice) {
    return trace_text_sized(reader->import->writer, (const char *)slice.bytes, slice.size);
}

static void append(Bytes *bytes, Slice slice) {
    // Even an empty stream gets an address, for its tokens to be counted from.
    array_reserve(bytes, 1);
    array_append(bytes, slice.bytes, slice.size);
}

static void add_segment(RmvFile *file, uint64_t heap, uint64_t size) {
    if (heap < RMV_HEAP_COUNT && size <= INT64_MAX) {
        file->heap_sizes[heap] = add_clamped(larger(file->heap_sizes[heap], 0), (int64_t)size);
    }
}

static void add_snapshot(Reader *reader, Slice name, uint64_t ticks) {
    RmvSnapshot snapshot = {.name = text_in(reader, name), .ticks = ticks, .deleted = !name.size};
    array_add(&reader->file->snapshots, snapshot);
}

static void read_old_chunk(Reader *reader, Slice header, Slice body) {
    RmvFile *file = reader->file;
    switch (number_at(header, 0, 1)) {
    case OLD_STREAM: {
        RmvStream stream = {
            .pid = (int64_t)number_at(body, 0, 4),
            .version = RMV_VERSION(number_at(header, 6, 2), number_at(header, 4, 2)),
        };
        append(&stream.tokens, part_of(body, 16, SIZE_MAX));
        array_add(&file->streams, stream);
        break;
    }
    case OLD_SEGMENT:
        add_segment(file, number_at(body, 16, 4), number_at(body, 8, 8));
        break;
    case OLD_SNAPSHOT:
        add_snapshot(reader, part_of(body, 16, number_at(body, 8, 4)), number_at(body, 0, 8));
        break;
    case OLD_ADAPTER:
        file->adapter = text_in(reader, part_of(body, 0, NAME_SIZE));
        break;
    default:
        break;
    }
}

static bool read_old(Reader *reader) {
    uint64_t offset = (uint64_t)larger((int64_t)number_at(reader->whole, 16, 4), OLD_HEADER_SIZE);
    while (offset + OLD_CHUNK_HEADER_SIZE <= reader->whole.size) {
        Slice header = part_of(reader->whole, offset, OLD_CHUNK_HEADER_SIZE);
        uint64_t size = number_at(header, 8, 4);
        if (size < OLD_CHUNK_HEADER_SIZE || size > INT32_MAX) {
            return fail(reader->import->error,
                        "%s is damaged: the chunk at byte %zu has an impossible size.",
                        reader->import->name, (size_t)offset);
        }

        Slice body = part_of(reader->whole, offset + header.size, size - header.size);
        if (body.size == size - header.size || number_at(header, 0, 1) == OLD_STREAM) {
            read_old_chunk(reader, header, body);
        }
        offset += size;
    }
    reader->file->cut = offset != reader->whole.size;
    return true;
}

static void add_stream_part(Reader *reader, Slice header, Slice tokens) {
    RmvFile *file = reader->file;
    uint64_t key = number_at(header, 16, 4) + 1;
    if (!map_get(&reader->streams, key)) {
        RmvStream stream = {
            .pid = (int64_t)number_at(header, 0, 4),
            .version = RMV_VERSION(number_at(header, 20, 2), number_at(header, 22, 2)),
        };
        array_add(&file->streams, stream);
        map_put(&reader->streams, key, file->streams.count);
    }
    append(&file->streams.items[map_get(&reader->streams, key) - 1].tokens, tokens);
}

static bool is_named(Slice entry, const char *name) {
    return strncmp((const char *)entry.bytes, name, 16) == 0;
}

static void read_new_chunk(Reader *reader, Slice entry, Slice header, Slice data) {
    RmvFile *file = reader->file;
    if (is_named(entry, "RmtData")) {
        add_stream_part(reader, header, data);
    } else if (is_named(entry, "GpuMemSegment")) {
        for (size_t at = 0; at + SEGMENT_SIZE <= data.size; at += SEGMENT_SIZE) {
            add_segment(file, number_at(data, at, 4), number_at(data, at + 16, 8));
        }
    } else if (is_named(entry, "AdapterInfo")) {
        file->adapter = text_in(reader, part_of(data, 0, NAME_SIZE));
    } else if (is_named(entry, "SystemInfo")) {
        file->system_json.count = 0;
        append(&file->system_json, data);
    } else if (is_named(entry, "RmvSnapshotData")) {
        Slice name = part_of(part_of(data, 0, NAME_SIZE), 0, number_at(data, 136, 4));
        add_snapshot(reader, name, number_at(data, 128, 8));
    } else if (is_named(entry, "RmvSnapshotIndex")) {
        reader->lists_snapshots = true;
        reader->surviving_snapshots.count = 0;
        append(&reader->surviving_snapshots, part_of(data, 0, number_at(header, 0, 2) * 2));
    }
}

static bool expand(Reader *reader, Slice *data, uint64_t size) {
    Import *import = reader->import;
    if (size > MAX_EXPANDED_SIZE - reader->expanded_total) {
        return fail(import->error, "%s expands to more than 1 GiB, which is the limit.",
                    import->name);
    }

    reader->expanded_total += size;
    array_reserve(&reader->expanded, size + 1);
    if (ZSTD_decompress(reader->expanded.items, size, data->bytes, data->size) != size) {
        return fail(import->error, "%s is damaged: a chunk cannot be decompressed.", import->name);
    }
    *data = (Slice){reader->expanded.items, size};
    return true;
}

static void drop_unlisted_snapshots(Reader *reader) {
    Slice ordinals = {reader->surviving_snapshots.items, reader->surviving_snapshots.count};
    Map listed = {0};
    for (size_t at = 0; at + 2 <= ordinals.size; at += 2) {
        map_put(&listed, number_at(ordinals, at, 2) + 1, true);
    }
    for (size_t index = 0; index < reader->file->snapshots.count; index++) {
        reader->file->snapshots.items[index].deleted |= !map_get(&listed, index + 1);
    }
    map_free(&listed);
}

static bool read_new(Reader *reader) {
    Import *import = reader->import;
    Slice whole = reader->whole;
    Slice index = part_of(whole, number_at(whole, 16, 8), number_at(whole, 24, 8));
    if (whole.size < NEW_HEADER_SIZE || index.size != number_at(whole, 24, 8)) {
        return fail(import->error, "%s is cut short: its index of chunks is missing.",
                    import->name);
    }

    uint64_t stored_total = 0;
    for (size_t at = 0; at + NEW_ENTRY_SIZE <= index.size; at += NEW_ENTRY_SIZE) {
        Slice entry = part_of(index, at, NEW_ENTRY_SIZE);
        Slice header = part_of(whole, number_at(entry, 24, 8), number_at(entry, 32, 8));
        Slice data = part_of(whole, number_at(entry, 40, 8), number_at(entry, 48, 8));
        stored_total += data.size;

        if (is_named(entry, "SqttData")) {
            return refuse_gpu_profiler_file(import);
        }
        if (data.size != number_at(entry, 48, 8) || stored_total > whole.size) {
            return fail(import->error, "%s is damaged: chunk %zu does not fit in the file.",
                        import->name, at / NEW_ENTRY_SIZE);
        }
        if (number_at(entry, 16, 1) && !expand(reader, &data, number_at(entry, 56, 8))) {
            return false;
        }
        read_new_chunk(reader, entry, header, data);
    }

    if (reader->lists_snapshots) {
        drop_unlisted_snapshots(reader);
    }
    return true;
}

static bool check_streams(Import *import, const RmvFile *file) {
    if (file->streams.count > MAX_STREAMS) {
        return fail(import->error, "%s has more than %d streams, which is the limit.", import->name,
                    MAX_STREAMS);
    }
    return file->streams.count ||
           fail(import->error, "%s holds no Radeon Memory Visualizer stream.", import->name);
}

bool rmv_read(Import *import, RmvFile *file) {
    *file = (RmvFile){.heap_sizes = {MISSING, MISSING, MISSING}};
    bool is_old = *source_head(import->source) == *RMV_OLD_MAGIC;
    Bytes content = {0};
    for (Block block; (block = source_next(import->source)).size;) {
        append(&content, (Slice){(const unsigned char *)block.bytes, block.size});
    }

    Reader reader = {.import = import, .file = file, .whole = {content.items, content.count}};
    bool read = is_old ? read_old(&reader) : read_new(&reader);

    map_free(&reader.streams);
    array_free(&reader.expanded);
    array_free(&reader.surviving_snapshots);
    array_free(&content);
    return read && check_streams(import, file);
}

void rmv_free(RmvFile *file) {
    array_each (stream, &file->streams) {
        array_free(&stream->tokens);
    }
    array_free(&file->streams);
    array_free(&file->snapshots);
    array_free(&file->system_json);
}
