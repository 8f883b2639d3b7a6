#include "trace/column_coding.h"

// Each column is written to a room of its own, which fits the longest that it could be.
typedef struct {
    unsigned char *bitmap; // the values follow it
    unsigned char *end;
    uint64_t previous;
    int64_t null;
    size_t absent;
} ColumnWriter;

static int64_t value_at(Slice slice, size_t index) {
    return row_get(slice.values + index * slice.stride, 0);
}

// Whether a difference takes one byte or two is hard to predict, so no branch depends on it.
static inline unsigned char *put_difference(unsigned char *end, uint64_t difference) {
    uint64_t zigzag = difference << 1 ^ -(difference >> 63);
    for (; zigzag >= 0x4000; zigzag >>= 7) {
        *end++ = (unsigned char)(zigzag | 0x80);
    }

    size_t has_second = zigzag >= 0x80;
    end[0] = (unsigned char)(zigzag | has_second << 7);
    end[1] = (unsigned char)(zigzag >> 7);
    return end + 1 + has_second;
}

static bool is_constant(Slice slice) {
    int64_t last = value_at(slice, slice.count - 1);
    size_t index = 0;
    while (value_at(slice, index) == last && ++index < slice.count) {
    }
    return index == slice.count;
}

static void put_constant(ColumnWriter *writer, Slice slice) {
    int64_t value = value_at(slice, 0);
    if (value == writer->null) {
        memset(writer->bitmap + slice.first / 8, 0, bitmap_size(slice.count));
        writer->absent += slice.count;
        return;
    }

    writer->end = put_difference(writer->end, (uint64_t)value - writer->previous);
    writer->previous = (uint64_t)value;
    memset(writer->end, 0, slice.count - 1);
    writer->end += slice.count - 1;
}

// It takes a copy, which no store of a byte can be suspected of changing.
static ColumnWriter put_values(ColumnWriter writer, Slice slice) {
    for (size_t index = 0; index < slice.count; index++) {
        int64_t value = value_at(slice, index);
        if (value == writer.null) {
            writer.bitmap[(slice.first + index) / 8] &= ~(1U << index % 8);
            writer.absent++;
        } else {
            writer.end = put_difference(writer.end, (uint64_t)value - writer.previous);
            writer.previous = (uint64_t)value;
        }
    }
    return writer;
}

static ColumnWriter begin_column(unsigned char *bitmap, size_t count, int64_t null) {
    memset(bitmap, 0xFF, count / 8);
    bitmap[count / 8] = (unsigned char)((1U << count % 8) - 1);
    return (ColumnWriter){.bitmap = bitmap, .end = bitmap + bitmap_size(count), .null = null};
}

// Moves the column from its room to the end of those before it.
static void finish_column(const ColumnWriter *writer, size_t count, Bytes *output) {
    Presence presence = writer->absent == count ? NONE_PRESENT
                        : writer->absent        ? SOME_PRESENT
                                                : ALL_PRESENT;
    const unsigned char *kept =
        writer->bitmap + (presence == SOME_PRESENT ? 0 : bitmap_size(count));
    uint32_t size = (uint32_t)(1 + writer->end - kept);

    unsigned char *column = output->items + output->count;
    memcpy(column, &size, sizeof size);
    column[sizeof size] = presence;
    memmove(column + sizeof size + 1, kept, size - 1);
    output->count += sizeof size + size;
}

// Without a schema, every column is a number.
static void encode(const TableSchema *schema, size_t size, const void *rows, size_t count,
                   Bytes *output) {
    const size_t head = sizeof(uint32_t) + 1;
    size_t room = head + bitmap_size(count + 1) + count * MAX_VARINT_SIZE;
    int columns = (int)(size / sizeof(int64_t));
    array_reserve(output, columns * room);

    ColumnWriter writers[MAX_COLUMNS];
    for (int column = 0; column < columns; column++) {
        int64_t null = schema ? null_of(schema->columns[column].type) : MISSING;
        writers[column] = begin_column(output->items + column * room + head, count, null);
    }

    for (size_t first = 0; first < count; first += BLOCK_ROWS) {
        for (int column = 0; column < columns; column++) {
            Slice slice = slice_of(rows, size, count, first, column);
            if (is_constant(slice)) {
                put_constant(&writers[column], slice);
            } else {
                writers[column] = put_values(writers[column], slice);
            }
        }
    }

    output->count = 0;
    for (int column = 0; column < columns; column++) {
        finish_column(&writers[column], count, output);
    }
}

void columns_encode(TableId table, const void *rows, size_t count, Bytes *output) {
    encode(&table_schemas[table], row_size(table), rows, count, output);
}

void columns_encode_numbers(size_t size, const void *rows, size_t count, Bytes *output) {
    encode(NULL, size, rows, count, output);
}
