#include "probe/core/intern.h"

#include "base/hash.h"
#include "probe/core/stream.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    CACHE_SIZE = 1 << 14,
    LONGEST_TEXT = RING_MAX_PAYLOAD - sizeof(TextRecord),
    BLOB_PIECE_SIZE = RING_MAX_PAYLOAD - sizeof(BlobRecord),
};

// A hash is stored only after its content is in the ring, so whoever finds it here may use it.
static _Atomic uint64_t sent[CACHE_SIZE];

// Each hash has two places, so that two hot ones rarely keep evicting each other.
static _Atomic uint64_t *place_of(uint64_t hash, int choice) {
    return &sent[(hash >> (choice * 32)) % CACHE_SIZE];
}

static uint64_t in_this_epoch(uint64_t hash) {
    return hash + stream_control()->epoch;
}

bool is_interned(uint64_t hash) {
    hash = in_this_epoch(hash);
    return *place_of(hash, 0) == hash || *place_of(hash, 1) == hash;
}

uint64_t hash_of_own_ids(uint64_t hash) {
    uint32_t process = stream_control()->process_number;
    return hash && process ? hash_add_number(hash, process) : hash;
}

void mark_interned(uint64_t hash) {
    hash = in_this_epoch(hash);
    *place_of(hash, *place_of(hash, 0) != 0) = hash;
}

void intern_forget(void) {
    for (size_t index = 0; index < CACHE_SIZE; index++) {
        if (atomic_load_explicit(&sent[index], memory_order_relaxed)) {
            atomic_store_explicit(&sent[index], 0, memory_order_relaxed);
        }
    }
}

static void send_text(uint64_t hash, const char *bytes, size_t length) {
    length = length < LONGEST_TEXT ? length : LONGEST_TEXT;
    TextRecord *record = stream_claim(RECORD_TEXT, sizeof *record + length, false);
    if (record) {
        record->hash = hash;
        memcpy(record->bytes, bytes, length);
        ring_publish(record);
        mark_interned(hash);
    }
}

Text intern_text_sized(const char *bytes, size_t length) {
    if (length == 0) {
        return 0;
    }

    // Seeded apart from blobs, which may hold the same bytes.
    uint64_t hash = hash_add(RECORD_TEXT, bytes, length);
    if (!is_interned(hash)) {
        send_text(hash, bytes, length);
    }
    return (Text)hash;
}

Text intern_text(const char *text) {
    return text ? intern_text_sized(text, strlen(text)) : 0;
}

Text intern_format_list(const char *format, va_list arguments) {
    char text[1024];
    return vsnprintf(text, sizeof text, format, arguments) > 0 ? intern_text(text) : 0;
}

Text intern_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Text text = intern_format_list(format, arguments);
    va_end(arguments);
    return text;
}

Text intern_number(int64_t number) {
    uint64_t hash = hash_add_number(RECORD_TEXT + 1, (uint64_t)number);
    if (!is_interned(hash)) {
        char digits[24];
        send_text(hash, digits, (size_t)snprintf(digits, sizeof digits, "%" PRId64, number));
    }
    return (Text)hash;
}

void intern_text_as(uint64_t hash, const char *text) {
    send_text(hash, text, strlen(text));
}

void intern_state(uint64_t hash, const StatePair *pairs, size_t count) {
    for (const StatePair *pair = pairs; pair < pairs + count; pair++) {
        if (pair->value) {
            publish(&(StateRow){.hash = hash, .key = intern_text(pair->key), .value = pair->value});
        }
    }
    mark_interned(hash);
}

uint64_t intern_pairs(const StatePair *pairs, size_t count) {
    uint64_t hash = 0;
    for (const StatePair *pair = pairs; pair < pairs + count; pair++) {
        if (pair->value) {
            hash = hash_add(hash + (uint64_t)pair->value, pair->key, strlen(pair->key));
        }
    }

    if (hash && !is_interned(hash)) {
        intern_state(hash, pairs, count);
    }
    return hash;
}

void intern_blob(uint64_t hash, const void *bytes, size_t size) {
    if (is_interned(hash)) {
        return;
    }

    for (size_t offset = 0; offset < size; offset += BLOB_PIECE_SIZE) {
        size_t piece = size - offset < BLOB_PIECE_SIZE ? size - offset : BLOB_PIECE_SIZE;
        BlobRecord *record = stream_claim(RECORD_BLOB, sizeof *record + piece, false);
        if (!record) {
            return;
        }

        *record = (BlobRecord){.hash = hash, .total_size = size, .offset = offset};
        memcpy(record->bytes, (const char *)bytes + offset, piece);
        ring_publish(record);
    }
    mark_interned(hash);
}
