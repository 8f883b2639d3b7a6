// Appends chunks to a trace file, and ends it with their index. For trace/writer.c.
#pragma once

#include "trace/columns.h"
#include "trace/format.h"

#include <zstd.h>

typedef struct {
    int descriptor; // -1 for no file
    int failure;    // the errno of the first failed write, after which nothing is written
    uint64_t offset;
    ZSTD_CCtx *compressor;
    Bytes compressed;

    // Entries go to the file a page at a time, so that memory does not grow with the run.
    IndexEntries lists; // the pages, and the parts of the outline
    IndexEntries unpaged;
} Appender;

// Begins the file, if there is one. The descriptor stays the caller's.
Appender appender_open(int descriptor);

// Fills in the header's magic, sizes and checksums.
IndexEntry appender_put(Appender *appender, ChunkHeader header, const void *payload, size_t size);

// For a chunk of entries, which the index is to name itself rather than in a page.
void appender_put_list(Appender *appender, ChunkHeader header, const IndexEntries *entries);

// Writes the index and the trailer, after which there is no file.
void appender_finish(Appender *appender);
void appender_free(Appender *appender);
