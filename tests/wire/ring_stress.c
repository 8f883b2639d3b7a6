// Several threads write through a small ring while one reads. Prints how many records came intact
// and in each writer's order.
#include "wire/ring.h"

#include <pthread.h>
#include <sched.h>
#include <stdio.h>

enum {
    WRITERS = 4,
    RECORDS_EACH = 10000
};

static RingPositions positions;
static alignas(8) unsigned char bytes[RING_MIN_CAPACITY];
static const Ring ring = {&positions, bytes, .capacity = sizeof bytes};

static uint32_t size_of(uint32_t number) {
    return number * 7 % 200;
}

static void *write_records(void *writer) {
    for (uint32_t number = 0; number < RECORDS_EACH; number++) {
        unsigned char *payload;
        while (!(payload = ring_claim(&ring, (uint16_t)(uintptr_t)writer, size_of(number),
                                      sizeof bytes))) {
            sched_yield();
        }
        for (uint32_t index = 0; index < size_of(number); index++) {
            payload[index] = (unsigned char)(number + index);
        }
        ring_publish(payload);
    }
    return NULL;
}

static bool is_record(const RingRecord *record, uint32_t number) {
    bool same = record->size == size_of(number);
    for (uint32_t index = 0; same && index < record->size; index++) {
        same = record->payload[index] == (unsigned char)(number + index);
    }
    return same;
}

int main(void) {
    pthread_t writers[WRITERS];
    for (uintptr_t writer = 0; writer < WRITERS; writer++) {
        pthread_create(&writers[writer], NULL, write_records, (void *)writer);
    }

    RingReader reader = {.ring = ring};
    RingRecord record;
    uint32_t next[WRITERS] = {0};
    int intact = 0;
    for (int seen = 0; seen < WRITERS * RECORDS_EACH; seen++) {
        while (!ring_read(&reader, false, &record)) {
            sched_yield();
        }
        intact += record.type < WRITERS && is_record(&record, next[record.type]++);
    }

    for (int writer = 0; writer < WRITERS; writer++) {
        pthread_join(writers[writer], NULL);
    }
    printf("%d\n", intact);
}
