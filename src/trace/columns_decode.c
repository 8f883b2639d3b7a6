#include "trace/column_coding.h"

// All but the last byte of a varint have their top bit.
#define TOP_BITS UINT64_C(0x8080808080808080)

typedef struct {
    Presence presence;
    int64_t null;
    const unsigned char *bitmap;
    const unsigned char *next;
    const unsigned char *end;
    uint64_t value;
} ColumnReader;

static void set_value(Slice slice, size_t index, uint64_t value) {
    row_set(slice.values + index * slice.stride, 0, (int64_t)value);
}

static void fill(Slice slice, uint64_t value) {
#pragma GCC unroll 8
    for (size_t index = 0; index < slice.count; index++) {
        set_value(slice, index, value);
    }
}

static uint64_t difference_of(uint64_t zigzag) {
    return zigzag >> 1 ^ -(zigzag & 1);
}

static inline bool get_value(ColumnReader *reader) {
    uint64_t zigzag = 0;
#pragma GCC unroll 10
    for (int place = 0; place < MAX_VARINT_SIZE; place++) {
        if (reader->next == reader->end) {
            return false;
        }

        uint64_t byte = *reader->next++;
        zigzag |= (byte & 0x7F) << 7 * place;
        if (byte < 0x80) {
            reader->value += difference_of(zigzag);
            return true;
        }
    }
    return false;
}

// Inlined apart for columns without a bitmap, so that their loop has no test of it. It works on a
// copy, which no store to a row can be suspected of changing.
static inline __attribute__((always_inline)) bool get_values(ColumnReader *original, Slice slice,
                                                             const unsigned char *bitmap) {
    ColumnReader reader = *original;
    for (size_t index = 0; index < slice.count; index++) {
        if (bitmap && !(bitmap[index / 8] >> index % 8 & 1)) {
            set_value(slice, index, (uint64_t)reader.null);
        } else if (get_value(&reader)) {
            set_value(slice, index, reader.value);
        } else {
            return false;
        }
    }
    *original = reader;
    return true;
}

static void get_single_bytes(ColumnReader *reader, Slice slice) {
    const unsigned char *bytes = reader->next;
    uint64_t value = reader->value;
#pragma GCC unroll 4
    for (size_t index = 0; index < slice.count; index++) {
        value += difference_of(bytes[index]);
        set_value(slice, index, value);
    }
    reader->value = value;
}

// So many of the next bytes, joined by OR into a word. TOP_BITS if there are fewer.
static uint64_t bits_ahead(const ColumnReader *reader, size_t count) {
    if (count > (size_t)(reader->end - reader->next)) {
        return TOP_BITS;
    }

    uint64_t bits = 0;
    size_t index = 0;
    for (uint64_t word; index + sizeof word <= count; index += sizeof word) {
        memcpy(&word, reader->next + index, sizeof word);
        bits |= word;
    }
    for (; index < count; index++) {
        bits |= reader->next[index];
    }
    return bits;
}

static bool get_slice(ColumnReader *reader, Slice slice) {
    if (reader->presence == NONE_PRESENT) {
        fill(slice, (uint64_t)reader->null);
        return true;
    }
    if (reader->presence == SOME_PRESENT) {
        return get_values(reader, slice, reader->bitmap + slice.first / 8);
    }

    // In most columns the differences are all zero, or all take one byte.
    uint64_t bits = bits_ahead(reader, slice.count);
    if (bits & TOP_BITS) {
        return get_values(reader, slice, NULL);
    }
    if (bits) {
        get_single_bytes(reader, slice);
    } else {
        fill(slice, reader->value);
    }
    reader->next += slice.count;
    return true;
}

// Sets the reader to the column at `position`, which moves past it. False if there is none.
static bool next_column(const Bytes *input, size_t *position, ColumnReader *reader) {
    uint32_t size;
    if (input->count - *position < sizeof size) {
        return false;
    }
    memcpy(&size, input->items + *position, sizeof size);
    *position += sizeof size;
    if (size == 0 || size > input->count - *position) {
        return false;
    }

    const unsigned char *body = input->items + *position;
    *reader = (ColumnReader){.presence = *body, .next = body + 1, .end = body + size};
    *position += size;
    return true;
}

static bool pass_bitmap(ColumnReader *reader, size_t count) {
    size_t size = reader->presence == SOME_PRESENT ? bitmap_size(count) : 0;
    if (reader->presence > SOME_PRESENT || size > (size_t)(reader->end - reader->next)) {
        return false;
    }
    reader->bitmap = reader->next;
    reader->next += size;
    return true;
}

// `readers` are by the columns of the rows.
static bool decode(ColumnReader *readers, uint64_t wanted, size_t size, size_t count, void *rows) {
    for (size_t first = 0; first < count; first += BLOCK_ROWS) {
        for (uint64_t left = wanted; left;) {
            int column = take_column(&left);
            if (!get_slice(&readers[column], slice_of(rows, size, count, first, column))) {
                return false;
            }
        }
    }
    return true;
}

static uint64_t first_columns(int count) {
    return count ? UINT64_MAX >> (MAX_COLUMNS - count) : 0;
}

bool columns_decode_numbers(size_t size, const Bytes *input, size_t count, void *rows) {
    ColumnReader readers[MAX_COLUMNS];
    int columns = (int)(size / sizeof(int64_t));
    size_t position = 0;
    for (ColumnReader *reader = readers; reader < readers + columns; reader++) {
        if (!next_column(input, &position, reader) || !pass_bitmap(reader, count)) {
            return false;
        }
        reader->null = MISSING;
    }
    return decode(readers, first_columns(columns), size, count, rows);
}

bool columns_decode(const ColumnLayout *layout, uint64_t wanted, const Bytes *input, size_t count,
                    void *rows) {
    const TableSchema *schema = &table_schemas[layout->table];
    ColumnReader readers[MAX_COLUMNS];
    wanted &= first_columns(schema->column_count);

    uint64_t lacking = wanted;
    size_t position = 0;
    for (int column = 0; column < layout->column_count; column++) {
        ColumnReader reader;
        int target = layout->targets[column];
        bool is_used = target != NO_COLUMN && lacking >> target & 1;
        if (!next_column(input, &position, &reader) || (is_used && !pass_bitmap(&reader, count))) {
            return false;
        }
        if (is_used) {
            readers[target] = reader;
            lacking &= ~(UINT64_C(1) << target);
        }
    }

    for (int column = 0; column < schema->column_count; column++) {
        if (lacking >> column & 1) {
            readers[column] = (ColumnReader){.presence = NONE_PRESENT};
        }
        readers[column].null = null_of(schema->columns[column].type);
    }
    return decode(readers, wanted, row_size(layout->table), count, rows);
}
