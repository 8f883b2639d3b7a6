#include "record/drain.h"
#include "support/unit.h"

TEST(a_row_with_impossible_times_is_counted_as_malformed) {
    static Channel channel;
    static alignas(8) unsigned char bytes[RING_MIN_CAPACITY];
    Peer peer = {.channel = &channel,
                 .reader.ring = {&channel.positions, bytes, .capacity = sizeof bytes}};
    const FrameRow frames[] = {
        {.start_ns = 100, .duration_ns = 16},        {.start_ns = INT64_MAX, .duration_ns = 16},
        {.start_ns = 100, .duration_ns = INT64_MAX}, {.start_ns = 100, .duration_ns = -1},
        {.start_ns = MISSING, .duration_ns = 16},
    };
    for (const FrameRow *frame = frames; frame < frames + COUNT_OF(frames); frame++) {
        void *payload = ring_claim(&peer.reader.ring, TABLE_FRAME, sizeof *frame, sizeof bytes);
        ring_publish(memcpy(payload, frame, sizeof *frame));
    }

    Drain drain = {.writer = trace_writer_create(-1), .lexicon = &(Lexicon){0}};
    assert_int_equal(drain_records(&drain, &peer), COUNT_OF(frames));
    assert_int_equal(drain.row_counts[TABLE_FRAME], 1);
    assert_int_equal(peer.malformed, 4);
    trace_writer_close(drain.writer, &(Error){0});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_row_with_impossible_times_is_counted_as_malformed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
