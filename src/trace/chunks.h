// Finds the sound chunks of a trace file and reads their payloads. For the files of this folder.
#pragma once

#include "base/error.h"
#include "trace/columns.h"
#include "trace/format.h"

#include <zstd.h>

typedef struct {
    IndexEntry entry;
    bool damaged;
} Chunk;

typedef struct {
    int descriptor;
    uint64_t size;
    FileState state;
    bool indexed;          // the file ends in a sound index
    size_t damaged_parts;  // chunks, or stretches between chunks, that failed their checksum
    uint64_t scanned_size; // where the last whole chunk ends
    Array(Chunk) chunks;
    ZSTD_DCtx *decompressor;
    Bytes stored;

    // If `chunks` are only the outline: the index's pages, and last the index itself.
    IndexEntries pages;
    Bytes page; // the entries of the one that was read last
    uint64_t page_offset;
} ChunkFile;

// Lists the chunks from the index, or else by a scan. `name` is for messages. The descriptor is
// the ChunkFile's from here on, and chunks_close() is due even after a failure.
bool chunks_open(ChunkFile *file, int descriptor, const char *name, Error *error);

// The same list, without reading it anew. chunks_close() is due even after a failure.
bool chunks_open_again(ChunkFile *file, const ChunkFile *opened, Error *error);

void chunks_close(ChunkFile *file);

// Lists the chunks that a file which is still being written has gained.
void chunks_scan(ChunkFile *file);

// Replaces `payload` with the chunk's. False, and counted once, if the chunk is damaged.
bool chunks_read(ChunkFile *file, Chunk *chunk, Bytes *payload);
void chunks_mark_damaged(ChunkFile *file, Chunk *chunk);

// The steps of the above, which count no damage.
bool is_sound_chunk(const ChunkHeader *header);
bool chunks_read_bytes(const ChunkFile *file, uint64_t offset, void *bytes, size_t size);
bool chunks_read_header(const ChunkFile *file, uint64_t offset, IndexEntry *entry);
bool chunks_read_payload(ChunkFile *file, const IndexEntry *entry, Bytes *payload);

// The first sound header from `offset` on. False if there is none, or its chunk is cut short.
bool chunks_find(const ChunkFile *file, uint64_t offset, IndexEntry *entry);
