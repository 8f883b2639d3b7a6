// What either container of an .rmv file holds. The older is a chain of chunks; the newer has an
// index of named chunks, which may be compressed.
#pragma once

#include "import/importer.h"
#include "trace/columns.h"

enum {
    RMV_HEAP_COUNT = 3
};

#define RMV_VERSION(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor))

typedef struct {
    int64_t pid;
    uint32_t version;
    Bytes tokens;
} RmvStream;

typedef struct {
    Text name;
    uint64_t ticks;
    bool deleted;
} RmvSnapshot;

typedef struct {
    Array(RmvStream) streams;
    Array(RmvSnapshot) snapshots;
    int64_t heap_sizes[RMV_HEAP_COUNT]; // MISSING where the file does not say
    Text adapter;
    Bytes system_json;
    bool cut;
} RmvFile;

// rmv_free() is due even after a failure.
bool rmv_read(Import *import, RmvFile *file);
void rmv_free(RmvFile *file);

// The little-endian number in bits `first` to `last`, both included; at most 64 of them.
uint64_t bits_at(const unsigned char *bytes, unsigned first, unsigned last);
