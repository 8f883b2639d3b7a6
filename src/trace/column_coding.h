// What the two halves of trace/columns.h share. Each column is a 32-bit size and that many bytes:
//
//     a Presence byte; for SOME_PRESENT a bitmap, lowest bit first; then for each value that is
//     present, its difference from the one before, zigzag-coded as an LEB128 varint.
#pragma once

#include "trace/columns.h"

typedef enum {
    ALL_PRESENT,
    NONE_PRESENT,
    SOME_PRESENT
} Presence;

enum {
    MAX_VARINT_SIZE = 10,

    // So many rows are taken through all their columns at a time, and stay in the nearest cache
    // meanwhile. It is a whole number of a bitmap's bytes.
    BLOCK_ROWS = 128
};

// One column of a block of rows.
typedef struct {
    char *values;
    size_t stride;
    size_t first; // the place of its first row among all
    size_t count;
} Slice;

static inline Slice slice_of(const void *rows, size_t size, size_t count, size_t first,
                             int column) {
    return (Slice){
        .values = (char *)rows + first * size + column * sizeof(int64_t),
        .stride = size,
        .first = first,
        .count = count - first < BLOCK_ROWS ? count - first : BLOCK_ROWS,
    };
}

static inline size_t bitmap_size(size_t count) {
    return (count + 7) / 8;
}
