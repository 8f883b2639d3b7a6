#include "trace/chunks.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SEARCH_WINDOW = 64 << 10,

    // A file this small is checked whole when opened. In a larger one, damage is found when read.
    VERIFIED_SIZE = 32 << 20,
};

static bool read_at(const ChunkFile *file, uint64_t offset, void *bytes, size_t size) {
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

static bool is_sound(const ChunkHeader *header) {
    return memcmp(header->magic, CHUNK_MAGIC, sizeof header->magic) == 0 &&
           header->header_checksum == chunk_header_checksum(header) &&
           header->raw_size <= CHUNK_MAX_SIZE &&
           (header->type != CHUNK_ROWS || header->count <= CHUNK_MAX_ROWS);
}

static bool is_whole(const ChunkFile *file, const IndexEntry *entry) {
    return entry->offset <= file->size &&
           sizeof entry->header + (uint64_t)entry->header.stored_size <= file->size - entry->offset;
}

static bool read_header(const ChunkFile *file, uint64_t offset, IndexEntry *entry) {
    entry->offset = offset;
    return read_at(file, offset, &entry->header, sizeof entry->header) && is_sound(&entry->header);
}

// Leaves the chunk's header and its zstd frame in `file->stored`.
static bool read_stored(ChunkFile *file, const IndexEntry *entry) {
    const ChunkHeader *header = &entry->header;
    if (!is_whole(file, entry)) {
        return false;
    }

    size_t size = sizeof *header + header->stored_size;
    array_reserve(&file->stored, size);
    return read_at(file, entry->offset, file->stored.items, size) &&
           memcmp(file->stored.items, header, sizeof *header) == 0 &&
           hash_bytes(file->stored.items + sizeof *header, header->stored_size) ==
               header->payload_checksum;
}

static bool read_payload(ChunkFile *file, const IndexEntry *entry, Bytes *payload) {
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
    if (chunk->damaged || !read_payload(file, &chunk->entry, payload)) {
        chunks_mark_damaged(file, chunk);
    }
    return !chunk->damaged;
}

static IndexEntry entry_at(const Bytes *entries, size_t offset) {
    IndexEntry entry;
    memcpy(&entry, entries->items + offset, sizeof entry);
    return entry;
}

static void list_chunk(ChunkFile *file, IndexEntry entry) {
    if (is_sound(&entry.header)) {
        array_add(&file->chunks, (Chunk){.entry = entry});
    } else {
        file->damaged_parts++;
    }
}

// About how many chunks there are, and no more than the file could hold.
static size_t count_listed(const ChunkFile *file, const Bytes *index) {
    uint64_t count = 0;
    for (size_t at = 0; at + sizeof(IndexEntry) <= index->count; at += sizeof(IndexEntry)) {
        ChunkHeader header = entry_at(index, at).header;
        count += header.type == CHUNK_INDEX_PAGE ? header.count : 1;
    }
    uint64_t most = file->size / sizeof(ChunkHeader);
    return (size_t)(count < most ? count : most);
}

// A page stands for the entries in it, none of which is a page. False if one is damaged.
static bool list_chunks(ChunkFile *file, const Bytes *index) {
    array_expect(&file->chunks, count_listed(file, index));
    Bytes page = {0};
    bool sound = true;
    uint64_t last_page = 0;
    for (size_t at = 0; sound && at + sizeof(IndexEntry) <= index->count;
         at += sizeof(IndexEntry)) {
        IndexEntry entry = entry_at(index, at);
        if (entry.header.type != CHUNK_INDEX_PAGE) {
            list_chunk(file, entry);
            continue;
        }

        sound = entry.offset > last_page && is_sound(&entry.header) &&
                read_payload(file, &entry, &page);
        last_page = entry.offset;
        for (size_t in = 0; sound && in + sizeof entry <= page.count; in += sizeof entry) {
            list_chunk(file, entry_at(&page, in));
        }
    }
    array_free(&page);
    return sound;
}

static bool is_trailer(const FileTrailer *trailer) {
    return memcmp(trailer->magic, TRAILER_MAGIC, sizeof trailer->magic) == 0 ||
           memcmp(trailer->magic, PAGED_TRAILER_MAGIC, sizeof trailer->magic) == 0;
}

static bool load_index(ChunkFile *file) {
    FileTrailer trailer;
    IndexEntry index;
    Bytes payload = {0};
    bool found = file->size >= sizeof(FileHeader) + sizeof trailer &&
                 read_at(file, file->size - sizeof trailer, &trailer, sizeof trailer) &&
                 is_trailer(&trailer) && read_header(file, trailer.index_offset, &index) &&
                 index.header.type == CHUNK_INDEX && read_payload(file, &index, &payload) &&
                 list_chunks(file, &payload);
    if (!found) {
        file->chunks.count = file->damaged_parts = 0;
    }
    array_free(&payload);
    return found;
}

// The first sound chunk header after `offset`.
static bool find_header(const ChunkFile *file, uint64_t offset, IndexEntry *entry) {
    char window[SEARCH_WINDOW];
    const size_t magic_size = sizeof entry->header.magic;

    for (offset++; offset + sizeof entry->header <= file->size;
         offset += SEARCH_WINDOW - magic_size) {
        size_t size = file->size - offset < SEARCH_WINDOW ? file->size - offset : SEARCH_WINDOW;
        if (!read_at(file, offset, window, size)) {
            return false;
        }

        const char *end = window + size;
        for (const char *at = window; (at = memmem(at, end - at, CHUNK_MAGIC, magic_size)); at++) {
            if (read_header(file, offset + (uint64_t)(at - window), entry)) {
                return true;
            }
        }
    }
    return false;
}

static void read_size_and_state(ChunkFile *file) {
    uint32_t state;
    if (read_at(file, offsetof(FileHeader, state), &state, sizeof state)) {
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

    for (;;) {
        IndexEntry entry;
        bool in_place = read_header(file, file->scanned_size, &entry);
        if (!(in_place || find_header(file, file->scanned_size, &entry)) ||
            !is_whole(file, &entry)) {
            return;
        }

        file->damaged_parts += !in_place;
        file->scanned_size = entry.offset + sizeof entry.header + entry.header.stored_size;
        array_add(&file->chunks, (Chunk){.entry = entry});
    }
}

static bool check_header(const ChunkFile *file, const char *name, Error *error) {
    FileHeader header;
    if (file->size == 0) {
        return fail(error, "%s is empty, so it is not a trace.", name);
    }
    if (!read_at(file, 0, &header, sizeof header) ||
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
    file->indexed = load_index(file);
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
    return true;
}

void chunks_close(ChunkFile *file) {
    close(file->descriptor);
    ZSTD_freeDCtx(file->decompressor);
    array_free(&file->chunks);
    array_free(&file->stored);
}
