// Each column is a 32-bit size and that many bytes:
//
//     a Presence byte; for SOME_PRESENT a bitmap, lowest bit first; then for each value that is
//     present, its difference from the one before, zigzag-coded as an LEB128 varint.
#include "trace/columns.h"

typedef enum {
    ALL_PRESENT,
    NONE_PRESENT,
    SOME_PRESENT
} Presence;

enum {
    MAX_VARINT_SIZE = 10
};

// One column of an array of rows.
typedef struct {
    char *first;
    size_t stride;
    size_t count;
    int64_t null;
} Slice;

static Slice slice_of(TableId table, int column, const void *rows, size_t count) {
    return (Slice){
        .first = (char *)rows + column * sizeof(int64_t),
        .stride = row_size(table),
        .count = count,
        .null = null_of(table_schemas[table].columns[column].type),
    };
}

// There may be no rows, and then no address.
static Slice slice_of_numbers(size_t size, size_t offset, const void *rows, size_t count) {
    return (Slice){.first = count ? (char *)rows + offset : NULL,
                   .stride = size,
                   .count = count,
                   .null = MISSING};
}

static int64_t value_at(Slice slice, size_t index) {
    return row_get(slice.first + index * slice.stride, 0);
}

static void set_value(Slice slice, size_t index, int64_t value) {
    row_set(slice.first + index * slice.stride, 0, value);
}

static size_t bitmap_size(size_t count) {
    return (count + 7) / 8;
}

static unsigned char *put_bitmap(Slice slice, unsigned char *end) {
    memset(end, 0, bitmap_size(slice.count));
    for (size_t index = 0; index < slice.count; index++) {
        end[index / 8] |= (value_at(slice, index) != slice.null) << index % 8;
    }
    return end + bitmap_size(slice.count);
}

static unsigned char *put_values(Slice slice, unsigned char *end, size_t *present) {
    uint64_t previous = 0;
    size_t count = 0;
    for (size_t index = 0; index < slice.count; index++) {
        int64_t value = value_at(slice, index);
        if (value == slice.null) {
            continue;
        }

        uint64_t delta = (uint64_t)value - previous;
        uint64_t zigzag = delta << 1 ^ -(delta >> 63);
        previous = (uint64_t)value;
        for (; zigzag >= 0x80; zigzag >>= 7) {
            *end++ = (unsigned char)(zigzag | 0x80);
        }
        *end++ = (unsigned char)zigzag;
        count++;
    }
    *present = count;
    return end;
}

// Most columns need no bitmap, so the values are written first, and moved if it turns out that one
// must go before them.
static void put_column(Slice slice, Bytes *output) {
    size_t most = sizeof(uint32_t) + 1 + bitmap_size(slice.count) + slice.count * MAX_VARINT_SIZE;
    array_reserve(output, output->count + most);
    unsigned char *body = output->items + output->count + sizeof(uint32_t);
    unsigned char *values = body + 1;

    size_t present;
    unsigned char *end = put_values(slice, values, &present);
    *body = present == 0 ? NONE_PRESENT : present == slice.count ? ALL_PRESENT : SOME_PRESENT;
    if (*body == SOME_PRESENT) {
        memmove(values + bitmap_size(slice.count), values, (size_t)(end - values));
        end += put_bitmap(slice, values) - values;
    }

    uint32_t size = (uint32_t)(end - body);
    memcpy(body - sizeof size, &size, sizeof size);
    output->count = (size_t)(end - output->items);
}

void columns_encode(TableId table, const void *rows, size_t count, Bytes *output) {
    output->count = 0;
    for (int column = 0; column < table_schemas[table].column_count; column++) {
        put_column(slice_of(table, column, rows, count), output);
    }
}

void columns_encode_numbers(size_t size, const void *rows, size_t count, Bytes *output) {
    output->count = 0;
    for (size_t offset = 0; offset < size; offset += sizeof(int64_t)) {
        put_column(slice_of_numbers(size, offset, rows, count), output);
    }
}

// Returns the byte after the varint, or NULL if there is none.
static const unsigned char *get_varint(const unsigned char *next, const unsigned char *end,
                                       uint64_t *value) {
    *value = 0;
    for (int shift = 0; next < end && shift < 64; shift += 7) {
        unsigned char byte = *next++;
        *value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return next;
        }
    }
    return NULL;
}

static void fill_with_null(Slice slice) {
    for (size_t index = 0; index < slice.count; index++) {
        set_value(slice, index, slice.null);
    }
}

// Inlined apart for columns without a bitmap, which are most, so that their loop has no test of it.
static inline __attribute__((always_inline)) bool get_values(Slice slice,
                                                             const unsigned char *bitmap,
                                                             const unsigned char *next,
                                                             const unsigned char *end) {
    uint64_t value = 0;
    for (size_t index = 0; index < slice.count; index++) {
        if (bitmap && !(bitmap[index / 8] >> index % 8 & 1)) {
            set_value(slice, index, slice.null);
            continue;
        }

        // Most differences take one byte.
        uint64_t zigzag;
        if (__builtin_expect(next < end && *next < 0x80, 1)) {
            zigzag = *next++;
        } else if (!(next = get_varint(next, end, &zigzag))) {
            return false;
        }
        value += zigzag >> 1 ^ -(zigzag & 1);
        set_value(slice, index, (int64_t)value);
    }
    return true;
}

static bool get_column(Slice slice, const unsigned char *next, const unsigned char *end) {
    switch (*next++) {
    case NONE_PRESENT:
        fill_with_null(slice);
        return true;
    case ALL_PRESENT:
        return get_values(slice, NULL, next, end);
    case SOME_PRESENT:
        return bitmap_size(slice.count) <= (size_t)(end - next) &&
               get_values(slice, next, next + bitmap_size(slice.count), end);
    default:
        return false;
    }
}

// The bytes of the column at `position`, which moves past them. False if there is none.
static bool next_column(const Bytes *input, size_t *position, const unsigned char **body) {
    uint32_t size;
    if (input->count - *position < sizeof size) {
        return false;
    }
    memcpy(&size, input->items + *position, sizeof size);
    *position += sizeof size;
    if (size == 0 || size > input->count - *position) {
        return false;
    }

    *body = input->items + *position;
    *position += size;
    return true;
}

bool columns_decode_numbers(size_t size, const Bytes *input, size_t count, void *rows) {
    size_t position = 0;
    for (size_t offset = 0; offset < size; offset += sizeof(int64_t)) {
        const unsigned char *body;
        if (!next_column(input, &position, &body) ||
            !get_column(slice_of_numbers(size, offset, rows, count), body,
                        input->items + position)) {
            return false;
        }
    }
    return true;
}

bool columns_decode(const ColumnLayout *layout, uint64_t wanted, const Bytes *input, size_t count,
                    void *rows) {
    size_t position = 0;
    for (int column = 0; column < layout->column_count; column++) {
        const unsigned char *body;
        if (!next_column(input, &position, &body)) {
            return false;
        }

        int target = layout->targets[column];
        if (target != NO_COLUMN && wanted >> target & 1) {
            wanted &= ~(UINT64_C(1) << target);
            if (!get_column(slice_of(layout->table, target, rows, count), body,
                            input->items + position)) {
                return false;
            }
        }
    }

    for (int column = 0; column < table_schemas[layout->table].column_count; column++) {
        if (wanted >> column & 1) {
            fill_with_null(slice_of(layout->table, column, rows, count));
        }
    }
    return true;
}
