#include "trace/chunks.h"

#include "trace/index.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SEARCH_WINDOW = 64 << 10,

    // A file this small is checked whole when opened. In a larger one, damage is found when read.
    VERIFIED_SIZE = 32 << 20,
};

bool chunks_read_bytes(const ChunkFile *file, uint64_t offset, void *bytes, size_t size) {
    char *next = bytes;
    while (size) {
        ssize_t got = pread(file->descriptor, next, size, (off_t)offset);
        if (got > 0) {
            next += got;
            offset += (uint64_t)got;
            size -= (size_t)got;
        } else if (got == 0 || errno != EINTR) {
            return false;
        }
    }
    return true;
}

bool is_sound_chunk(const ChunkHeader *header) {
    return memcmp(header->magic, CHUNK_MAGIC, sizeof header->magic) == 0 &&
           header->header_checksum == chunk_header_checksum(header) &&
           header->raw_size <= CHUNK_MAX_SIZE &&
           (header->type != CHUNK_ROWS || header->count <= CHUNK_MAX_ROWS);
}

static bool is_whole(const ChunkFile *file, const IndexEntry *entry) {
    return entry->offset <= file->size &&
           sizeof entry->header + (uint64_t)entry->header.stored_size <= file->size - entry->offset;
}

bool chunks_read_header(const ChunkFile *file, uint64_t offset, IndexEntry *entry) {
    entry->offset = offset;
    return chunks_read_bytes(file, offset, &entry->header, sizeof entry->header) &&
           is_sound_chunk(&entry->header);
}

// Leaves the chunk's header and its zstd frame in `file->stored`.
static bool read_stored(ChunkFile *file, const IndexEntry *entry) {
    const ChunkHeader *header = &entry->header;
    if (!is_whole(file, entry)) {
        return false;
    }

    size_t size = sizeof *header + header->stored_size;
    array_reserve(&file->stored, size);
    return chunks_read_bytes(file, entry->offset, file->stored.items, size) &&
           memcmp(file->stored.items, header, sizeof *header) == 0 &&
           hash_bytes(file->stored.items + sizeof *header, header->stored_size) ==
               header->payload_checksum;
}

bool chunks_read_payload(ChunkFile *file, const IndexEntry *entry, Bytes *payload) {
    const ChunkHeader *header = &entry->header;
    if (!read_stored(file, entry) || !array_try_reserve(payload, header->raw_size + (size_t)1)) {
        return false;
    }

    payload->count = header->raw_size;
    payload->items[payload->count] = '\0';
    return ZSTD_decompressDCtx(file->decompressor, payload->items, payload->count,
                               file->stored.items + sizeof *header,
                               header->stored_size) == payload->count;
}

void chunks_mark_damaged(ChunkFile *file, Chunk *chunk) {
    file->damaged_parts += !chunk->damaged;
    chunk->damaged = true;
}

bool chunks_read(ChunkFile *file, Chunk *chunk, Bytes *payload) {
    if (chunk->damaged || !chunks_read_payload(file, &chunk->entry, payload)) {
        chunks_mark_damaged(file, chunk);
    }
    return !chunk->damaged;
}

// The first sound chunk header after `offset`.
static bool find_header(const ChunkFile *file, uint64_t offset, IndexEntry *entry) {
    char window[SEARCH_WINDOW];
    const size_t magic_size = sizeof entry->header.magic;

    for (offset++; offset + sizeof entry->header <= file->size;
         offset += SEARCH_WINDOW - magic_size) {
        size_t size = file->size - offset < SEARCH_WINDOW ? file->size - offset : SEARCH_WINDOW;
        if (!chunks_read_bytes(file, offset, window, size)) {
            return false;
        }

        const char *end = window + size;
        for (const char *at = window; (at = memmem(at, end - at, CHUNK_MAGIC, magic_size)); at++) {
            if (chunks_read_header(file, offset + (uint64_t)(at - window), entry)) {
                return true;
            }
        }
    }
    return false;
}

bool chunks_find(const ChunkFile *file, uint64_t offset, IndexEntry *entry) {
    return (chunks_read_header(file, offset, entry) || find_header(file, offset, entry)) &&
           is_whole(file, entry);
}

static void read_size_and_state(ChunkFile *file) {
    uint32_t state;
    if (chunks_read_bytes(file, offsetof(FileHeader, state), &state, sizeof state)) {
        file->state = state <= FILE_WRITE_FAILED ? (FileState)state : FILE_OPEN;
    }

    struct stat status;
    if (fstat(file->descriptor, &status) == 0) {
        file->size = (uint64_t)status.st_size;
    }
}

void chunks_scan(ChunkFile *file) {
    if (file->indexed) {
        return;
    }
    read_size_and_state(file);

    for (IndexEntry entry; chunks_find(file, file->scanned_size, &entry);) {
        file->damaged_parts += entry.offset != file->scanned_size;
        file->scanned_size = chunk_end(&entry);
        array_add(&file->chunks, (Chunk){.entry = entry});
    }
}

static bool check_header(const ChunkFile *file, const char *name, Error *error) {
    FileHeader header;
    if (file->size == 0) {
        return fail(error, "%s is empty, so it is not a trace.", name);
    }
    if (!chunks_read_bytes(file, 0, &header, sizeof header) ||
        memcmp(header.magic, FILE_MAGIC, sizeof header.magic) != 0) {
        error_set_cause(error, "%s is not a Strobo trace: it does not start like one.", name);
        return suggest(error, "Make one with: strobo record -o run.strobo -- PROGRAM");
    }
    if (header.version != TRACE_FORMAT_VERSION) {
        error_set_cause(error, "%s has trace format %u, and this Strobo reads format %d.", name,
                        header.version, TRACE_FORMAT_VERSION);
        return suggest(error, "Open it with a newer Strobo.");
    }
    return true;
}

static ZSTD_DCtx *new_decompressor(void) {
    ZSTD_DCtx *decompressor = ZSTD_createDCtx();
    if (!decompressor) {
        out_of_memory();
    }
    return decompressor;
}

bool chunks_open(ChunkFile *file, int descriptor, const char *name, Error *error) {
    *file = (ChunkFile){
        .descriptor = descriptor,
        .scanned_size = sizeof(FileHeader),
        .decompressor = new_decompressor(),
    };

    read_size_and_state(file);
    if (!check_header(file, name, error)) {
        return false;
    }
    file->indexed = index_load(file, file->size > VERIFIED_SIZE);
    chunks_scan(file);

    if (file->size <= VERIFIED_SIZE) {
        array_each (chunk, &file->chunks) {
            if (!read_stored(file, &chunk->entry)) {
                chunks_mark_damaged(file, chunk);
            }
        }
    }
    return true;
}

bool chunks_open_again(ChunkFile *file, const ChunkFile *opened, Error *error) {
    *file = (ChunkFile){
        .descriptor = fcntl(opened->descriptor, F_DUPFD_CLOEXEC, 0),
        .size = opened->size,
        .state = opened->state,
        .indexed = opened->indexed,
        .damaged_parts = opened->damaged_parts,
        .scanned_size = opened->scanned_size,
    };
    if (file->descriptor < 0) {
        return fail(error, "cannot open the trace a second time: %s.", strerror(errno));
    }

    file->decompressor = new_decompressor();
    array_expect(&file->chunks, opened->chunks.count);
    array_append(&file->chunks, opened->chunks.items, opened->chunks.count);
    array_append(&file->pages, opened->pages.items, opened->pages.count);
    return true;
}

void chunks_close(ChunkFile *file) {
    close(file->descriptor);
    ZSTD_freeDCtx(file->decompressor);
    array_free(&file->chunks);
    array_free(&file->stored);
    array_free(&file->pages);
    array_free(&file->page);
}
