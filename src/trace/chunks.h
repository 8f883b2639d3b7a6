// Finds the sound chunks of a trace file and reads their payloads. For trace/reader.c.
#pragma once

#include "base/error.h"
#include "trace/columns.h"
#include "trace/format.h"

#include <zstd.h>

typedef struct {
    IndexEntry entry;
    bool damaged;
    uint32_t begun_segment; // its place in its lane + 1, if this is a segment's first chunk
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
