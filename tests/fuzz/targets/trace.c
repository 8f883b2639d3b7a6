// A trace as it is, or else as bare chunks: each a ChunkHeader and its raw payload. Those are given
// compression and checksums here, which would otherwise stop all damage at the door.
#include "fuzz/target.h"

#include <zstd.h>

static void add_chunk(Bytes *file, ChunkHeader header, const uint8_t *payload) {
    size_t bound = ZSTD_compressBound(header.raw_size);
    void *stored = allocate(bound, 1);
    memcpy(header.magic, CHUNK_MAGIC, sizeof header.magic);
    header.stored_size = (uint32_t)ZSTD_compress(stored, bound, payload, header.raw_size, 1);
    header.payload_checksum = hash_bytes(stored, header.stored_size);
    header.header_checksum = chunk_header_checksum(&header);

    FileTrailer trailer = {.index_offset = file->count};
    array_append(file, &header, sizeof header);
    array_append(file, stored, header.stored_size);
    if (header.type == CHUNK_INDEX) {
        memcpy(trailer.magic, header.table % 2 ? PAGED_TRAILER_MAGIC : TRAILER_MAGIC,
               sizeof trailer.magic);
        array_append(file, &trailer, sizeof trailer);
    }
    free(stored);
}

static Bytes seal(const uint8_t *bytes, size_t size) {
    Bytes file = {0};
    FileHeader start = {.version = TRACE_FORMAT_VERSION, .state = FILE_CLOSED};
    memcpy(start.magic, FILE_MAGIC, sizeof start.magic);
    array_append(&file, &start, sizeof start);

    for (size_t next = 0; size - next >= sizeof(ChunkHeader);) {
        ChunkHeader header;
        memcpy(&header, bytes + next, sizeof header);
        next += sizeof header;
        header.raw_size = (uint32_t)smaller(header.raw_size, (int64_t)(size - next));
        add_chunk(&file, header, bytes + next);
        next += header.raw_size;
    }
    return file;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    bool is_whole = size && *bytes == (uint8_t)*FILE_MAGIC;
    Bytes sealed = is_whole ? (Bytes){0} : seal(bytes, size);
    MemoryFile file = is_whole ? memory_file(bytes, size) : memory_file(sealed.items, sealed.count);
    array_free(&sealed);

    exercise(model_open_descriptor(file.descriptor, "fuzzed", &(Error){0}),
             hash_bytes(bytes, size));
    return 0;
}
