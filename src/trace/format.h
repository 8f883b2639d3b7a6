// The trace file. docs/trace-format.md is the full specification.
//
//     FileHeader  chunk  chunk  ...  index chunk  FileTrailer
//
// A chunk is a ChunkHeader and one zstd frame, each with its own checksum. Chunks are only ever
// appended, a text is written before any row that uses it, the index merely repeats the chunk
// headers, and a digest (trace/digest/digest.h) merely sums up rows before it. So every prefix of a
// trace is a trace, and a reader that meets damage looks for the next sound header and goes on.
//
// One field is written twice: FileHeader.state, which needs no new room on a full disk.
#pragma once

#include "base/array.h"
#include "base/hash.h"
#include "base/range.h"

#include <stdint.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "these structs are the bytes on disk");

#define FILE_MAGIC "\x89STROBO\n"
#define TRAILER_MAGIC "STROBEND"
#define PAGED_TRAILER_MAGIC "STROBPGD" // a reader that knows no pages must scan instead
#define CHUNK_MAGIC "SCHK"

enum {
    TRACE_FORMAT_VERSION = 1,
    CHUNK_MAX_ROWS = 8192,
    CHUNK_MAX_SIZE = 1 << 30,
    INDEX_PAGE_ENTRIES = 4096,
};

typedef enum {
    FILE_OPEN, // still being written, or its writer was killed
    FILE_CLOSED,
    FILE_DISK_FULL,
    FILE_WRITE_FAILED,
} FileState;

typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t state;
} FileHeader;

typedef enum {
    CHUNK_SCHEMA = 1,
    CHUNK_TEXTS,
    CHUNK_ROWS,
    CHUNK_BLOB,
    CHUNK_INDEX,
    CHUNK_DIGEST,
    CHUNK_INDEX_PAGE,
    CHUNK_OUTLINE,
    CHUNK_SEGMENT, // only in the outline, where it stands for the chunks of one
} ChunkType;

// The least and greatest value in a chunk; `first` is above `last` if it has none.
typedef struct {
    int64_t first;
    int64_t last;
} Bounds;

#define NO_BOUNDS ((Bounds){INT64_MAX, INT64_MIN})

static inline void bounds_widen(Bounds *bounds, Bounds added) {
    if (added.first <= added.last) {
        *bounds = (Bounds){smaller(bounds->first, added.first), larger(bounds->last, added.last)};
    }
}

typedef struct {
    Bounds offsets; // of the segment's first and last chunks
    uint32_t rows;  // in the segment
    uint32_t part;
    uint32_t shift; // a zoom level's cells are 2^shift ns
    uint32_t unused[5];
} DigestHeader;

typedef struct {
    char magic[4];
    uint16_t type;
    uint16_t table; // a line number in the file's schema
    uint32_t count; // of rows, texts or index entries
    uint32_t kinds; // a bit for each event kind among the rows
    union {
        uint32_t raw_size;
        uint32_t chunk_count; // of a segment
    };
    uint32_t stored_size;
    union {
        struct {
            Bounds times;
            Bounds ids; // for texts their numbers, for a blob its hash
            Bounds frames;
        };
        DigestHeader digest;
    };
    union {
        uint64_t payload_checksum;
        uint64_t last_offset; // of a segment's chunks
    };
    uint64_t header_checksum;
} ChunkHeader;

#define NO_CONTENTS ((ChunkHeader){.times = NO_BOUNDS, .ids = NO_BOUNDS, .frames = NO_BOUNDS})

// Widens the kinds and bounds to take in another chunk's.
static inline void contents_add(ChunkHeader *contents, const ChunkHeader *added) {
    contents->kinds |= added->kinds;
    bounds_widen(&contents->times, added->times);
    bounds_widen(&contents->ids, added->ids);
    bounds_widen(&contents->frames, added->frames);
}

// The latest time that its rows vouch for, of which some may never end. 0 if they have no times.
static inline int64_t contents_latest_time(const ChunkHeader *contents) {
    Bounds times = contents->times;
    return times.first > times.last ? 0 : times.last == INT64_MAX ? times.first : times.last;
}

typedef struct {
    uint64_t offset;
    ChunkHeader header;
} IndexEntry;

typedef Array(IndexEntry) IndexEntries;

typedef struct {
    uint64_t index_offset;
    char magic[8];
} FileTrailer;

_Static_assert(sizeof(ChunkHeader) == 88 && sizeof(IndexEntry) == 96, "no padding on any target");

static inline uint64_t chunk_header_checksum(const ChunkHeader *header) {
    return hash_bytes(header, offsetof(ChunkHeader, header_checksum));
}

static inline uint64_t chunk_end(const IndexEntry *entry) {
    return entry->offset + sizeof entry->header + entry->header.stored_size;
}
