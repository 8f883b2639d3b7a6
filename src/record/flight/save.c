#include "record/flight/save.h"

#include "base/units.h"

#include <errno.h>
#include <inttypes.h>

typedef struct {
    const Recording *recording;
    const KeptBlobs *blobs;
    TraceWriter *writer;
    Period period;
    Map texts; // the new trace's numbers, by the recording's
} Saving;

static Text copy_text(Saving *saving, Text old) {
    Text text = (Text)map_get(&saving->texts, (uint64_t)old);
    if (!text) {
        text = trace_text(saving->writer, recording_text(saving->recording, old));
        map_put(&saving->texts, (uint64_t)old, (uint64_t)text);
    }
    return text;
}

// What was made before the stretch counts as made at its start.
static int64_t convert(Saving *saving, ColumnType type, int64_t value) {
    if (value == null_of(type)) {
        return value;
    }
    if (type == COLUMN_TIME) {
        return larger(add_clamped(value, -saving->period.start_ns), 0);
    }
    return type == COLUMN_TEXT ? copy_text(saving, value) : value;
}

static void copy_blob(Saving *saving, const KeptBlob *blob) {
    if (blob) {
        trace_write_blob(saving->writer, blob->hash, blob->bytes, blob->size);
    }
}

static void copy_row(void *context, TableId table, const void *row) {
    Saving *saving = context;
    if (!period_keeps(&saving->period, table, row)) {
        return;
    }
    if (table == TABLE_IMAGE) {
        copy_blob(saving, blobs_find(saving->blobs, ((const ImageRow *)row)->pixels));
    }

    int64_t copy[MAX_COLUMNS];
    const TableSchema *schema = &table_schemas[table];
    for (int column = 0; column < schema->column_count; column++) {
        copy[column] = convert(saving, schema->columns[column].type, row_get(row, column));
    }
    trace_write_row(saving->writer, table, copy);
}

static bool is_rewritten_meta(const Saving *saving, TableId table, const void *row) {
    static const char *const keys[] = {"clock_origin_ns", "duration_ns", "ending"};
    for (size_t index = 0; table == TABLE_META && index < COUNT_OF(keys); index++) {
        const char *key = recording_text(saving->recording, ((const MetaRow *)row)->key);
        if (key && strcmp(key, keys[index]) == 0) {
            return true;
        }
    }
    return false;
}

static void copy_standing_row(void *saving, TableId table, const void *row) {
    if (!is_rewritten_meta(saving, table, row)) {
        copy_row(saving, table, row);
    }
}

static void describe_stretch(TraceWriter *writer, const Recording *recording, Stretch stretch) {
    trace_write_meta(writer, "clock_origin_ns", "%" PRId64, recording->start_ns + stretch.start_ns);
    trace_write_meta(writer, "run_offset_ns", "%" PRId64, stretch.start_ns);
    trace_write_meta(writer, "duration_ns", "%" PRId64, stretch.end_ns - stretch.start_ns);
    trace_write_meta(writer, "ending", "saved %s into the run: %s",
                     format_duration(stretch.end_ns).text, stretch.cause);
}

int flight_write(FlightMemory *memory, const Recording *recording, Stretch stretch,
                 int descriptor) {
    Saving saving = {
        .recording = recording,
        .blobs = &memory->blobs,
        .writer = trace_writer_create(descriptor),
        .period = period_of(stretch.start_ns, 0),
    };

    standing_weed(&memory->standing, stretch.start_ns);
    packed_visit(&memory->standing.rows, copy_standing_row, &saving);
    array_each (blob, &memory->blobs.all) {
        copy_blob(&saving, blob->last_shown ? NULL : blob);
    }
    past_visit(&memory->past, stretch.start_ns, copy_row, &saving);
    describe_stretch(saving.writer, recording, stretch);

    int failure = trace_writer_close(saving.writer, &(Error){0}) ? 0 : errno;
    period_free(&saving.period);
    map_free(&saving.texts);
    return failure;
}
