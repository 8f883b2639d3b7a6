#include "trace/appender.h"

#include <errno.h>
#include <unistd.h>

enum {
    COMPRESSION_LEVEL = 1
};

static void set_state(const Appender *appender, uint32_t state) {
    // A pipe cannot do this, and its reader learns the same from the trailer.
    ssize_t written =
        pwrite(appender->descriptor, &state, sizeof state, offsetof(FileHeader, state));
    (void)written;
}

static void put(Appender *appender, const void *bytes, size_t size) {
    const char *next = bytes;
    while (size && !appender->failure) {
        ssize_t written = write(appender->descriptor, next, size);
        if (written > 0) {
            next += written;
            size -= (size_t)written;
            appender->offset += (uint64_t)written;
        } else if (written == 0 || errno != EINTR) {
            appender->failure = written ? errno : EIO;
            bool full = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
            set_state(appender, full ? FILE_DISK_FULL : FILE_WRITE_FAILED);
        }
    }
}

Appender appender_open(int descriptor) {
    Appender appender = {.descriptor = descriptor, .compressor = ZSTD_createCCtx()};
    if (!appender.compressor) {
        out_of_memory();
    }

    if (descriptor >= 0) {
        FileHeader header = {.version = TRACE_FORMAT_VERSION, .state = FILE_OPEN};
        memcpy(header.magic, FILE_MAGIC, sizeof header.magic);
        put(&appender, &header, sizeof header);
    }
    return appender;
}

static IndexEntry put_chunk(Appender *appender, ChunkHeader header, const void *payload,
                            size_t size) {
    if (appender->failure) {
        return (IndexEntry){.offset = appender->offset, .header = header};
    }

    size_t bound = ZSTD_compressBound(size);
    array_reserve(&appender->compressed, sizeof header + bound);
    unsigned char *stored = appender->compressed.items + sizeof header;
    size_t stored_size =
        ZSTD_compressCCtx(appender->compressor, stored, bound, payload, size, COMPRESSION_LEVEL);
    if (ZSTD_isError(stored_size)) {
        out_of_memory();
    }

    memcpy(header.magic, CHUNK_MAGIC, sizeof header.magic);
    header.raw_size = (uint32_t)size;
    header.stored_size = (uint32_t)stored_size;
    header.payload_checksum = hash_bytes(stored, stored_size);
    header.header_checksum = chunk_header_checksum(&header);
    memcpy(appender->compressed.items, &header, sizeof header);

    IndexEntry entry = {.offset = appender->offset, .header = header};
    put(appender, appender->compressed.items, sizeof header + stored_size);
    return entry;
}

static IndexEntry put_entries(Appender *appender, ChunkHeader header, const IndexEntries *entries) {
    header.count = (uint32_t)entries->count;
    return put_chunk(appender, header, entries->items, entries->count * sizeof(IndexEntry));
}

void appender_put_list(Appender *appender, ChunkHeader header, const IndexEntries *entries) {
    array_add(&appender->lists, put_entries(appender, header, entries));
}

IndexEntry appender_put(Appender *appender, ChunkHeader header, const void *payload, size_t size) {
    IndexEntry entry = put_chunk(appender, header, payload, size);
    array_add(&appender->unpaged, entry);

    if (appender->unpaged.count == INDEX_PAGE_ENTRIES) {
        appender_put_list(appender, (ChunkHeader){.type = CHUNK_INDEX_PAGE}, &appender->unpaged);
        appender->unpaged.count = 0;
    }
    return entry;
}

void appender_finish(Appender *appender) {
    FileTrailer trailer = {.index_offset = appender->offset};
    memcpy(trailer.magic, appender->lists.count ? PAGED_TRAILER_MAGIC : TRAILER_MAGIC,
           sizeof trailer.magic);

    array_append(&appender->lists, appender->unpaged.items, appender->unpaged.count);
    put_entries(appender, (ChunkHeader){.type = CHUNK_INDEX}, &appender->lists);
    put(appender, &trailer, sizeof trailer);
    if (!appender->failure) {
        set_state(appender, FILE_CLOSED);
    }
    appender->descriptor = -1;
}

void appender_free(Appender *appender) {
    ZSTD_freeCCtx(appender->compressor);
    array_free(&appender->compressed);
    array_free(&appender->lists);
    array_free(&appender->unpaged);
}
