// A queue of records in shared memory: any thread of the program writes, the recorder reads.
//
// `head` and `tail` count bytes since the start and never wrap; a position's place in the buffer
// is its value modulo the capacity. A record is an 8-byte header and a payload padded to 8 bytes:
//
//     bits 0-31  payload size    bits 32-47  type    bit 62  claimed    bit 63  published
//
// A writer moves `head` past its record by compare-and-swap, stores a claimed header, fills the
// payload, and publishes with one release store. Records never wrap: the room left at the end of
// the buffer becomes a padding record. The reader zeroes what it has read before it moves `tail`.
//
// So the bytes after what has been read are always a header, or zeros whose writer has not stored
// one yet. That lets the reader step over what a killed writer left unfinished and keep all the
// rest.
//
// A writer may leave the end of the buffer `unused`, and then pads over all of it. Neither side
// touches more of a padding record than its header, so that part takes no memory until it is
// needed.
//
// The program can scribble on all of this. The reader keeps its own tail, checks each size and
// hands out copies.
#pragma once

#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    RING_MAX_PAYLOAD = 8 << 10,
    RING_MIN_CAPACITY = 32 << 10,
};

typedef struct {
    alignas(64) _Atomic uint64_t head;
    alignas(64) _Atomic uint64_t tail;
} RingPositions;

// One side's private view of a ring.
typedef struct {
    RingPositions *positions;
    unsigned char *bytes;
    uint64_t capacity; // a power of two
    uint64_t unused;   // by those who write through this view
} Ring;

static inline uint64_t ring_room(const Ring *ring) {
    return ring->capacity - ring->unused;
}

// Room for a payload, or NULL if the ring would then hold more than `limit` bytes, which is at most
// ring_room(). Never blocks. Safe from any thread. The payload must be passed to ring_publish().
void *ring_claim(const Ring *ring, uint16_t type, uint32_t size, uint64_t limit);
void ring_publish(void *payload);

typedef struct {
    Ring ring;
    uint64_t tail;
    uint64_t unfinished; // records whose writer died before publishing them
    bool corrupt;        // the ring made no sense, and is read no further
} RingReader;

typedef struct {
    uint16_t type;
    uint32_t size;
    alignas(8) unsigned char payload[RING_MAX_PAYLOAD];
} RingRecord;

// Takes the next record; false if there is none yet. With `writers_gone`, unfinished records are
// skipped instead of awaited.
bool ring_read(RingReader *reader, bool writers_gone, RingRecord *record);
