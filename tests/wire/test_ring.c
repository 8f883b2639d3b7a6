#include "support/unit.h"

#include "wire/ring.h"

#include <string.h>

static RingPositions positions;
static alignas(8) unsigned char bytes[RING_MIN_CAPACITY];
static const Ring ring = {&positions, bytes, .capacity = sizeof bytes};
static RingRecord record;

static RingReader empty_ring(void) {
    positions.head = positions.tail = 0;
    memset(bytes, 0, sizeof bytes);
    return (RingReader){.ring = ring};
}

// The payload is filled with the low byte of the type. NULL if there is no room.
static void *claim(uint16_t type, uint32_t size) {
    void *payload = ring_claim(&ring, type, size, ring.capacity);
    return payload ? memset(payload, type, size) : NULL;
}

static void expect_record(RingReader *reader, bool writers_gone, uint16_t type, uint32_t size) {
    assert_true(ring_read(reader, writers_gone, &record));
    assert_int_equal(record.type, type);
    assert_int_equal(record.size, size);
    for (uint32_t index = 0; index < size; index++) {
        assert_int_equal(record.payload[index], type & 0xFF);
    }
}

TEST(records_of_every_size_survive_many_laps) {
    RingReader reader = empty_ring();
    for (uint32_t size = 0; size <= RING_MAX_PAYLOAD; size += size < 8180 ? 13 : 1) {
        ring_publish(claim((uint16_t)size, size));
        expect_record(&reader, false, (uint16_t)size, size);
    }
    assert_true(positions.head > 50 * ring.capacity);
    assert_false(ring_read(&reader, false, &record));
}

TEST(a_full_ring_refuses_until_it_is_read) {
    RingReader reader = empty_ring();
    size_t count = 0;
    for (void *payload; (payload = claim(1, 56)); count++) {
        ring_publish(payload);
    }
    assert_int_equal(count, ring.capacity / 64);

    expect_record(&reader, false, 1, 56);
    assert_non_null(claim(2, 56));
    assert_null(claim(3, 0));
}

TEST(a_large_ring_gives_room_back_in_steps_and_all_of_it_once_read) {
    static alignas(8) unsigned char room[1 << 20];
    RingReader reader = empty_ring();
    reader.ring = (Ring){&positions, room, .capacity = sizeof room};
    for (int count = 0; count < 1001; count++) {
        ring_publish(ring_claim(&reader.ring, 0, 56, sizeof room));
    }

    while (ring_read(&reader, false, &record)) {
        assert_in_range(reader.tail - positions.tail, 0, sizeof room / 1024);
    }
    assert_int_equal(positions.tail, 1001 * 64);
}

TEST(a_limit_keeps_room_for_claims_without_one) {
    empty_ring();
    assert_non_null(ring_claim(&ring, 1, 56, 100));
    assert_null(ring_claim(&ring, 1, 56, 100));
    assert_non_null(claim(1, 56));
}

static const Ring half_ring = {&positions, bytes, sizeof bytes, .unused = sizeof bytes / 2};

static size_t fill(const Ring *view, uint16_t type) {
    size_t count = 0;
    for (void *payload; (payload = ring_claim(view, type, 56, ring_room(view))); count++) {
        ring_publish(memset(payload, type, 56));
    }
    return count;
}

static void expect_records(RingReader *reader, size_t count, uint16_t type) {
    while (count--) {
        expect_record(reader, false, type, 56);
    }
}

TEST(the_unused_part_is_left_alone_but_for_one_header) {
    RingReader reader = empty_ring();
    size_t untouched = sizeof bytes / 2 + sizeof(uint64_t);
    memset(bytes + untouched, 0xEE, sizeof bytes - untouched);

    assert_int_equal(fill(&half_ring, 1), sizeof bytes / 2 / 64);
    for (int turn = 0; turn < 20; turn++) {
        expect_records(&reader, 100, 1);
        assert_int_equal(fill(&half_ring, 1), 100);
    }
    for (; untouched < sizeof bytes; untouched++) {
        assert_int_equal(bytes[untouched], 0xEE);
    }
}

TEST(the_unused_part_takes_records_in_order_once_it_is_needed) {
    RingReader reader = empty_ring();
    size_t half = fill(&half_ring, 1);
    expect_records(&reader, 100, 1);
    assert_int_equal(fill(&half_ring, 2), 100);

    // It lies between the two sides until the reader has passed it.
    assert_int_equal(fill(&ring, 3), 0);
    expect_records(&reader, half - 100, 1);
    expect_records(&reader, 1, 2);
    assert_int_equal(fill(&ring, 3), 2 * half - 99);
    assert_int_equal(fill(&half_ring, 4), 0);

    expect_records(&reader, 99, 2);
    expect_records(&reader, 2 * half - 99, 3);
    assert_false(ring_read(&reader, false, &record));
}

TEST(an_unpublished_record_holds_back_later_ones) {
    RingReader reader = empty_ring();
    void *slow = claim(1, 8);
    ring_publish(claim(2, 8));
    assert_false(ring_read(&reader, false, &record));

    ring_publish(slow);
    expect_record(&reader, false, 1, 8);
    expect_record(&reader, false, 2, 8);
}

TEST(what_killed_writers_left_unfinished_is_stepped_over) {
    RingReader reader = empty_ring();
    claim(1, 24);
    ring_publish(claim(2, 8));
    positions.head += 40; // killed before it stored a header
    ring_publish(claim(3, 8));

    expect_record(&reader, true, 2, 8);
    expect_record(&reader, true, 3, 8);
    assert_false(ring_read(&reader, true, &record));
    assert_int_equal(reader.unfinished, 1);
    assert_false(reader.corrupt);
}

TEST(a_scribbled_header_stops_the_reader) {
    RingReader reader = empty_ring();
    ring_publish(claim(1, 8));
    memset(bytes, 0xEE, 8);

    assert_false(ring_read(&reader, true, &record));
    assert_true(reader.corrupt);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_of_every_size_survive_many_laps),
        cmocka_unit_test(a_full_ring_refuses_until_it_is_read),
        cmocka_unit_test(a_large_ring_gives_room_back_in_steps_and_all_of_it_once_read),
        cmocka_unit_test(a_limit_keeps_room_for_claims_without_one),
        cmocka_unit_test(the_unused_part_is_left_alone_but_for_one_header),
        cmocka_unit_test(the_unused_part_takes_records_in_order_once_it_is_needed),
        cmocka_unit_test(an_unpublished_record_holds_back_later_ones),
        cmocka_unit_test(what_killed_writers_left_unfinished_is_stepped_over),
        cmocka_unit_test(a_scribbled_header_stops_the_reader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
