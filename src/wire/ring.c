#include "wire/ring.h"

#include <string.h>

typedef _Atomic uint64_t Header;

#define CLAIMED (UINT64_C(1) << 62)
#define PUBLISHED (UINT64_C(1) << 63)

enum {
    PADDING = 0xFFFF,
    CACHE_LINE = 64,
    PREFETCH_DISTANCE = 256,
    READ_AHEAD = 1024,

    // Writers read the tail for each record, so moving it for each would cost both sides a miss.
    TAIL_STEPS = 1024, // in the ring, while the reader is behind
};

static uint64_t span_of(uint64_t payload_size) {
    return sizeof(Header) + ((payload_size + 7) & ~UINT64_C(7));
}

static Header *header_at(const Ring *ring, uint64_t position) {
    return (Header *)(ring->bytes + (position & (ring->capacity - 1)));
}

static uint64_t room_before_wrap(const Ring *ring, uint64_t position) {
    return ring->capacity - (position & (ring->capacity - 1));
}

void *ring_claim(const Ring *ring, uint16_t type, uint32_t size, uint64_t limit) {
    uint64_t span = span_of(size);
    uint64_t head;
    uint64_t padding;

    do {
        // The tail is read first, so that it cannot have passed the head that it is compared with.
        uint64_t tail = atomic_load_explicit(&ring->positions->tail, memory_order_acquire);
        head = atomic_load_explicit(&ring->positions->head, memory_order_relaxed);

        uint64_t room = room_before_wrap(ring, head);
        padding = span + ring->unused > room ? room : 0;

        uint64_t held = head + padding + span - tail;
        uint64_t skipped = held > room_before_wrap(ring, tail) ? ring->unused : 0;
        if (held > limit + skipped) {
            return NULL;
        }
    } while (!atomic_compare_exchange_weak_explicit(&ring->positions->head, &head,
                                                    head + padding + span, memory_order_relaxed,
                                                    memory_order_relaxed));

    if (padding) {
        uint64_t word = PUBLISHED | CLAIMED | (uint64_t)PADDING << 32 | (padding - sizeof(Header));
        atomic_store_explicit(header_at(ring, head), word, memory_order_release);
    }

    Header *header = header_at(ring, head + padding);
    atomic_store_explicit(header, CLAIMED | (uint64_t)type << 32 | size, memory_order_relaxed);

    // The reader was the last to write these lines, so fetching them is most of a record's cost.
    for (uint64_t ahead = 0; ahead < 2 * CACHE_LINE; ahead += CACHE_LINE) {
        __builtin_prefetch(header_at(ring, head + span + PREFETCH_DISTANCE + ahead), 1);
    }

    // A writer that is killed must not leave payload behind a header of zero.
    atomic_signal_fence(memory_order_seq_cst);
    return header + 1;
}

void ring_publish(void *payload) {
    Header *header = (Header *)payload - 1;
    uint64_t word = atomic_load_explicit(header, memory_order_relaxed);
    atomic_store_explicit(header, word | PUBLISHED, memory_order_release);
}

static void give_back(RingReader *reader, uint64_t span, uint64_t written) {
    for (uint64_t ahead = 0; ahead < 3 * CACHE_LINE; ahead += CACHE_LINE) {
        __builtin_prefetch(header_at(&reader->ring, reader->tail + READ_AHEAD + ahead), 1);
    }
    memset((void *)header_at(&reader->ring, reader->tail), 0, written);

    uint64_t step = reader->ring.capacity / TAIL_STEPS;
    bool ends_step = (reader->tail & (step - 1)) + span >= step;
    reader->tail += span;
    Header *next = header_at(&reader->ring, reader->tail);
    if (ends_step || !(atomic_load_explicit(next, memory_order_relaxed) & PUBLISHED)) {
        atomic_store_explicit(&reader->ring.positions->tail, reader->tail, memory_order_release);
    }
}

// Whether dead writers claimed anything beyond what has been read.
static bool has_leftovers(const RingReader *reader) {
    uint64_t head = atomic_load_explicit(&reader->ring.positions->head, memory_order_relaxed);
    return head != reader->tail && head - reader->tail <= reader->ring.capacity;
}

bool ring_read(RingReader *reader, bool writers_gone, RingRecord *record) {
    while (!reader->corrupt) {
        Header *header = header_at(&reader->ring, reader->tail);
        uint64_t word = atomic_load_explicit(header, memory_order_acquire);
        if (!(word & PUBLISHED) && !(writers_gone && has_leftovers(reader))) {
            return false;
        }

        record->type = (uint16_t)(word >> 32);
        record->size = (uint32_t)word;
        uint64_t span = span_of(record->size);
        bool is_padding = record->type == PADDING;
        if ((record->size > RING_MAX_PAYLOAD && !is_padding) ||
            span > room_before_wrap(&reader->ring, reader->tail)) {
            reader->corrupt = true;
            return false;
        }

        bool usable = (word & PUBLISHED) && !is_padding;
        if (usable) {
            memcpy(record->payload, (void *)(header + 1), record->size);
        }
        reader->unfinished += word && !(word & PUBLISHED);
        give_back(reader, span, is_padding ? sizeof(Header) : span);
        if (usable) {
            return true;
        }
    }
    return false;
}
