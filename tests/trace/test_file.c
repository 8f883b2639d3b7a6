#include "support/unit.h"

#include "trace/reader.h"
#include "trace/writer.h"

#include <sys/mman.h>
#include <unistd.h>
#include <zstd.h>

enum {
    EVENT_COUNT = 3 * CHUNK_MAX_ROWS + 5
};

static Error error;

static Trace *open_copy(int file) {
    Trace *trace = trace_open(dup(file), "test", &error);
    assert_non_null(trace);
    return trace;
}

static EventRow event_number(int64_t number) {
    return (EventRow){.id = number,
                      .frame = number / 100 + 1,
                      .kind = EVENT_DISPATCH,
                      .start_ns = number * 1000,
                      .duration_ns = number % 900};
}

static int write_events(void) {
    int file = memfd_create("trace", 0);
    TraceWriter *writer = trace_writer_create(file);
    for (int64_t number = 1; number <= EVENT_COUNT; number++) {
        EventRow event = event_number(number);
        trace_write(writer, &event);
    }
    assert_true(trace_writer_close(writer, &error));
    return file;
}

// How many events the chunks that a scan reads hold. Each must be as it was written.
static size_t count_read(Trace *trace, Scan scan) {
    ScanPosition position = {0};
    Bytes rows = {0};
    size_t total = 0;

    for (size_t count; (count = trace_read_rows(trace, TABLE_EVENT, &scan, &position, &rows));) {
        for (const EventRow *event = (EventRow *)rows.items; count--; event++, total++) {
            EventRow expected = event_number(event->id);
            assert_memory_equal(event, &expected, sizeof expected);
        }
    }
    array_free(&rows);
    return total;
}

TEST(rows_come_back_and_a_scan_reads_only_the_chunks_that_can_match) {
    int file = write_events();
    Trace *trace = open_copy(file);

    assert_true(trace_health(trace).complete);
    assert_int_equal(count_read(trace, (Scan){0}), EVENT_COUNT);
    assert_int_equal(count_read(trace, (Scan){.ids = range_of(EVENT_COUNT, EVENT_COUNT)}), 5);
    assert_int_equal(count_read(trace, (Scan){.frames = range_of(2, 3)}), CHUNK_MAX_ROWS);
    assert_int_equal(count_read(trace, (Scan){.times = range_of(5000, 6000)}), CHUNK_MAX_ROWS);
    assert_int_equal(count_read(trace, (Scan){.kinds = KIND_BIT(EVENT_DRAW)}), 0);
    trace_close(trace);
    close(file);
}

TEST(rows_in_bulk_fill_whole_chunks_in_their_order) {
    static TileRow tiles[2 * CHUNK_MAX_ROWS + 5];
    for (int64_t index = 0; index < (int64_t)COUNT_OF(tiles); index++) {
        tiles[index] = (TileRow){.image = 1, .x = index, .ticks = index * index};
    }

    int file = memfd_create("trace", 0);
    TraceWriter *writer = trace_writer_create(file);
    trace_write(writer, &tiles[0]);
    trace_write_bulk(writer, TABLE_TILE, tiles + 1, COUNT_OF(tiles) - 1);
    assert_true(trace_writer_close(writer, &error));

    Trace *trace = open_copy(file);
    ScanPosition position = {0};
    Bytes rows = {0};
    for (size_t chunk = 0; chunk < 3; chunk++) {
        size_t count = trace_read_rows(trace, TABLE_TILE, &(Scan){0}, &position, &rows);
        assert_int_equal(count, chunk < 2 ? CHUNK_MAX_ROWS : 5);
        assert_memory_equal(rows.items, tiles + chunk * CHUNK_MAX_ROWS, count * sizeof *tiles);
    }
    array_free(&rows);
    trace_close(trace);
    close(file);
}

TEST(a_scan_rebuilds_a_lost_index_and_steps_over_a_ruined_chunk) {
    int file = write_events();
    off_t size = lseek(file, 0, SEEK_END);
    assert_int_equal(ftruncate(file, size - 1), 0);

    ChunkHeader schema;
    assert_int_equal(pread(file, &schema, sizeof schema, sizeof(FileHeader)), sizeof schema);
    off_t first_rows = (off_t)(sizeof(FileHeader) + sizeof schema + schema.stored_size);
    assert_int_equal(pwrite(file, "ruin", 4, first_rows), 4);

    Trace *trace = open_copy(file);
    assert_int_equal(count_read(trace, (Scan){0}), EVENT_COUNT - CHUNK_MAX_ROWS);
    assert_int_equal(trace_health(trace).damaged_parts, 1);
    assert_false(trace_health(trace).complete);
    trace_close(trace);
    close(file);
}

TEST(a_chunk_that_claims_too_many_rows_is_damage_and_counts_none) {
    int file = write_events();
    assert_int_equal(ftruncate(file, lseek(file, 0, SEEK_END) - 1), 0);

    ChunkHeader header;
    assert_int_equal(pread(file, &header, sizeof header, sizeof(FileHeader)), sizeof header);
    off_t first_rows = (off_t)(sizeof(FileHeader) + sizeof header + header.stored_size);
    assert_int_equal(pread(file, &header, sizeof header, first_rows), sizeof header);
    header.count = UINT32_MAX;
    header.header_checksum = chunk_header_checksum(&header);
    assert_int_equal(pwrite(file, &header, sizeof header, first_rows), sizeof header);

    Trace *trace = open_copy(file);
    assert_int_equal(trace_count_rows(trace, TABLE_EVENT), EVENT_COUNT - CHUNK_MAX_ROWS);
    assert_int_equal(trace_health(trace).damaged_parts, 1);
    trace_close(trace);
    close(file);
}

TEST(a_reader_follows_a_growing_file) {
    int file = memfd_create("trace", 0);
    TraceWriter *writer = trace_writer_create(file);
    trace_flush(writer);
    Trace *trace = open_copy(file);
    assert_false(trace_refresh(trace));

    Text name = trace_text(writer, "level 2");
    trace_write(writer, &(SnapshotRow){.name = name, .time_ns = 77});
    trace_flush(writer);
    assert_true(trace_refresh(trace));
    assert_string_equal(trace_text_of(trace, name), "level 2");
    assert_int_equal(trace_health(trace).end_ns, 77);
    assert_false(trace_health(trace).complete);

    assert_true(trace_writer_close(writer, &error));
    trace_refresh(trace);
    assert_true(trace_health(trace).complete);
    trace_close(trace);
    close(file);
}

TEST(texts_and_blobs_are_stored_once) {
    int file = memfd_create("trace", 0);
    TraceWriter *writer = trace_writer_create(file);
    Text text = trace_text(writer, "shadow");
    assert_int_equal(trace_text_sized(writer, "shadows", 6), text);
    trace_write(writer, &(SnapshotRow){.name = text});

    trace_write_blob(writer, 42, "code", 4);
    off_t size = lseek(file, 0, SEEK_CUR);
    trace_write_blob(writer, 42, "code", 4);
    assert_int_equal(lseek(file, 0, SEEK_CUR), size);
    assert_true(trace_writer_close(writer, &error));

    Trace *trace = open_copy(file);
    Bytes blob = {0};
    assert_int_equal(trace_find_text(trace, "shadow"), text);
    assert_false(trace_read_blob(trace, 43, &blob));
    assert_true(trace_read_blob(trace, 42, &blob));
    assert_int_equal(blob.count, 4);
    assert_memory_equal(blob.items, "code", 4);
    array_free(&blob);
    trace_close(trace);
    close(file);
}

static void append_chunk(int file, ChunkHeader header, const void *payload, size_t size) {
    char stored[512];
    memcpy(header.magic, CHUNK_MAGIC, sizeof header.magic);
    header.raw_size = (uint32_t)size;
    header.stored_size = (uint32_t)ZSTD_compress(stored, sizeof stored, payload, size, 1);
    header.payload_checksum = hash_bytes(stored, header.stored_size);
    header.header_checksum = chunk_header_checksum(&header);

    assert_int_equal(write(file, &header, sizeof header), sizeof header);
    assert_int_equal(write(file, stored, header.stored_size), header.stored_size);
}

TEST(another_versions_tables_columns_and_chunks_are_matched_by_name_or_skipped) {
    static const char schema[] = "weather wind:number\n"
                                 "loss count:number mood:number process:id what:colour\n";
    static const unsigned char row[] = {2, 0, 0, 0, 0, 18, 2, 0, 0, 0, 0, 2,
                                        2, 0, 0, 0, 0, 8,  2, 0, 0, 0, 0, 6};
    int file = memfd_create("trace", 0);
    assert_int_equal(write(file, "\x89STROBO\n\1\0\0\0\0\0\0\0", 16), 16);
    append_chunk(file, (ChunkHeader){.type = CHUNK_SCHEMA, .count = 2}, schema, strlen(schema));
    append_chunk(file, (ChunkHeader){.type = 999}, "new", 3);
    append_chunk(file, (ChunkHeader){.type = CHUNK_ROWS, .table = 0, .count = 1}, row, 6);
    append_chunk(file, (ChunkHeader){.type = CHUNK_ROWS, .table = 1, .count = 1}, row, sizeof row);

    Trace *trace = open_copy(file);
    Bytes rows = {0};
    assert_int_equal(trace_read_rows(trace, TABLE_LOSS, &(Scan){0}, &(ScanPosition){0}, &rows), 1);
    const LossRow expected = {.process = 4, .count = 9};
    assert_memory_equal(rows.items, &expected, sizeof expected);
    assert_int_equal(trace_health(trace).damaged_parts, 0);
    array_free(&rows);
    trace_close(trace);
    close(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_come_back_and_a_scan_reads_only_the_chunks_that_can_match),
        cmocka_unit_test(rows_in_bulk_fill_whole_chunks_in_their_order),
        cmocka_unit_test(a_scan_rebuilds_a_lost_index_and_steps_over_a_ruined_chunk),
        cmocka_unit_test(a_chunk_that_claims_too_many_rows_is_damage_and_counts_none),
        cmocka_unit_test(a_reader_follows_a_growing_file),
        cmocka_unit_test(texts_and_blobs_are_stored_once),
        cmocka_unit_test(another_versions_tables_columns_and_chunks_are_matched_by_name_or_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
