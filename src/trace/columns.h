// Rows to columns of delta-coded varints, and back: the payload of a rows chunk.
#pragma once

#include "base/array.h"
#include "wire/schema.h"

typedef Array(unsigned char) Bytes;

// Replaces `output` with the encoding of `count` rows of `table`.
void columns_encode(TableId table, const void *rows, size_t count, Bytes *output);

// Where the columns of a file's table go in this build's rows.
typedef struct {
    TableId table; // TABLE_COUNT if this build does not know it
    int column_count;
    int targets[MAX_COLUMNS]; // NO_COLUMN for those this build does not know
} ColumnLayout;

// Fills the `wanted` columns of `count` rows, with NULL where the file lacks one. The others are
// left as they are. False if the bytes are not such an encoding.
bool columns_decode(const ColumnLayout *layout, uint64_t wanted, const Bytes *input, size_t count,
                    void *rows);

// The same for rows of `size` bytes that belong to no table, and whose columns are all numbers.
void columns_encode_numbers(size_t size, const void *rows, size_t count, Bytes *output);
bool columns_decode_numbers(size_t size, const Bytes *input, size_t count, void *rows);
