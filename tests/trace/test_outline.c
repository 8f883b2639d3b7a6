// Outlines that pass their checksums and yet lie, which no damage by chance would give.
#include "support/unit.h"

#include "trace/appender.h"
#include "trace/segments.h"
#include "trace/writer.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    FLUSHES = 2 * INDEX_PAGE_ENTRIES / 3,
    EVENTS = 4 * FLUSHES,
    LARGE_FILE = 33 << 20, // a smaller one is read without its outline
    FORGERIES = 150
};

static Error error;

static EventRow event_number(int64_t number) {
    return (EventRow){.id = number,
                      .kind = number % 2 ? EVENT_DRAW : EVENT_PASS,
                      .start_ns = number * 1000,
                      .duration_ns = number % 900};
}

static int write_large_trace(void) {
    int file = memfd_create("trace", 0);
    TraceWriter *writer = trace_writer_create(file);
    for (int64_t number = 1; number <= EVENTS; number++) {
        EventRow event = event_number(number);
        trace_write(writer, &event);
        if (number % 4 == 0) {
            trace_flush(writer);
        }
    }
    assert_true(trace_writer_close(writer, &error));

    FileTrailer trailer;
    off_t size = lseek(file, 0, SEEK_END);
    assert_int_equal(pread(file, &trailer, sizeof trailer, size - (off_t)sizeof trailer), 16);
    assert_int_equal(pwrite(file, &trailer, sizeof trailer, LARGE_FILE), 16);
    return file;
}

// Each event must be as it was written.
static size_t count_events(int file) {
    Trace *trace = trace_open(dup(file), "test", &error);
    assert_non_null(trace);
    Bytes rows = {0};
    size_t total = 0;

    for (ScanPosition at = {0}; trace_read_rows(trace, TABLE_EVENT, &(Scan){0}, &at, &rows);) {
        each_in_part (EventRow, event, &rows) {
            EventRow expected = event_number(event->id);
            assert_memory_equal(event, &expected, sizeof expected);
            total++;
        }
    }

    Segments draws = trace_segments(trace, DRAW_LANE);
    array_each (segment, &draws) {
        segment_read_part(trace, segment, PART_TOTALS, &rows);
    }
    array_free(&rows);
    trace_close(trace);
    return total;
}

// Changes a word, a little or wholly.
static void forge(IndexEntry *entry) {
    uint32_t words[sizeof *entry / sizeof(uint32_t)];
    memcpy(words, entry, sizeof words);
    words[lrand48() % COUNT_OF(words)] += lrand48() % 2 ? lrand48() % 5 - 2 : mrand48();
    memcpy(entry, words, sizeof words);
    entry->header.header_checksum = chunk_header_checksum(&entry->header);
}

// Ends the file anew, with an outline in which the segments are forged at those odds.
static void replace_outline(int file, ChunkFile *original, double odds) {
    IndexEntries outline = {0};
    array_each (chunk, &original->chunks) {
        array_add(&outline, chunk->entry);
        if (chunk->entry.header.type == CHUNK_SEGMENT && drand48() < odds) {
            forge(array_last(&outline));
        }
    }

    Appender appender = appender_open(-1);
    appender.descriptor = file;
    appender.offset = (uint64_t)lseek(file, 0, SEEK_END);
    Bytes index = {0};
    assert_true(chunks_read_payload(original, array_last(&original->pages), &index));
    each_in_part (IndexEntry, entry, &index) {
        if (entry->header.type != CHUNK_OUTLINE) {
            array_add(&appender.lists, *entry);
        }
    }

    appender_put_list(&appender, (ChunkHeader){.type = CHUNK_OUTLINE}, &outline);
    appender_finish(&appender);
    appender_free(&appender);
    array_free(&index);
    array_free(&outline);
}

TEST(a_forged_outline_can_hide_rows_but_makes_none_up) {
    int file = write_large_trace();
    ChunkFile original;
    assert_true(chunks_open(&original, dup(file), "test", &error));
    assert_true(original.chunks.count < FLUSHES / 4);

    replace_outline(file, &original, 0);
    assert_int_equal(count_events(file), EVENTS);

    int with_loss = 0;
    srand48(1);
    for (int forgery = 0; forgery < FORGERIES; forgery++) {
        replace_outline(file, &original, 0.5);
        size_t count = count_events(file);
        assert_true(count <= EVENTS);
        with_loss += count < EVENTS;
    }
    assert_true(with_loss > 0);
    chunks_close(&original);
    close(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forged_outline_can_hide_rows_but_makes_none_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
