#include "record/lexicon.h"

#include "base/clock.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_ADDITIONS = 1 << 14,
    SECOND_BITS = 26, // two years
};

static uint64_t entry_of(const Lexicon *lexicon, Text text) {
    return (uint64_t)text << SECOND_BITS | (uint64_t)(lexicon->now_ns / SECOND);
}

static Text number_in(uint64_t entry) {
    return (Text)(entry >> SECOND_BITS);
}

static char *copy_of(const Lexicon *lexicon, Text text) {
    return (char *)(uintptr_t)map_get(&lexicon->copies, (uint64_t)text);
}

void holdings_add(Holdings *holdings, Text text) {
    map_put(&holdings->texts, (uint64_t)text, true);
}

void lexicon_add_copy(Lexicon *lexicon, Text text, const char *bytes, size_t length) {
    char *copy = memcpy(allocate(length + 1, 1), bytes, length);
    map_put(&lexicon->copies, (uint64_t)text, (uintptr_t)copy);
    lexicon->additions++;
}

void lexicon_define(Lexicon *lexicon, TraceWriter *writer, uint64_t hash, const char *bytes,
                    size_t length) {
    Text text = lexicon_use(lexicon, hash);
    length = strnlen(bytes, length);
    if (!text) {
        text = (lexicon->is_for_file ? trace_text_sized : trace_add_text)(writer, bytes, length);
    }

    map_put(&lexicon->numbers, hash, entry_of(lexicon, text));
    if (!copy_of(lexicon, text)) {
        lexicon_add_copy(lexicon, text, bytes, length);
    }
}

Text lexicon_use(Lexicon *lexicon, uint64_t hash) {
    MapEntry *entry = lexicon->numbers.count ? map_entry_for(&lexicon->numbers, hash) : NULL;
    if (!entry || !entry->key) {
        return 0;
    }
    entry->value = entry_of(lexicon, number_in(entry->value));
    return number_in(entry->value);
}

const char *lexicon_read(const Lexicon *lexicon, Text text) {
    const char *copy = copy_of(lexicon, text);
    return copy || !text ? copy : LOST_TEXT;
}

// A weeding looks at every number, and those of a file stay.
bool lexicon_has_grown(const Lexicon *lexicon) {
    return lexicon->additions > LEAST_ADDITIONS + lexicon->weeded_count / 4;
}

// A probe takes all that it has sent in this epoch to be known.
Holdings lexicon_holdings(const Lexicon *lexicon) {
    return (Holdings){.since_ns = lexicon->epoch_start_ns};
}

static bool is_held(const Holdings *holdings, uint64_t entry) {
    return (int64_t)(entry % (1 << SECOND_BITS)) >= holdings->since_ns / SECOND ||
           map_get(&holdings->texts, (uint64_t)number_in(entry));
}

static void drop_copy(Lexicon *lexicon, Text text) {
    free(copy_of(lexicon, text));
    map_remove(&lexicon->copies, (uint64_t)text);
}

void lexicon_weed(Lexicon *lexicon, const Holdings *holdings) {
    // A removal may move a later entry into the place.
    Map *numbers = &lexicon->numbers;
    for (size_t index = 0; index < numbers->capacity;) {
        MapEntry entry = numbers->entries[index];
        bool goes = entry.key && !is_held(holdings, entry.value);
        if (goes) {
            drop_copy(lexicon, number_in(entry.value));
        }
        if (goes && !lexicon->is_for_file) {
            map_remove(numbers, entry.key);
        } else {
            index++;
        }
    }

    lexicon->epoch++;
    lexicon->epoch_start_ns = lexicon->now_ns;
    lexicon->additions = 0;
    lexicon->weeded_count = numbers->count;
}

void lexicon_free(Lexicon *lexicon) {
    for (size_t index = 0; index < lexicon->copies.capacity; index++) {
        free((char *)(uintptr_t)lexicon->copies.entries[index].value);
    }
    map_free(&lexicon->copies);
    map_free(&lexicon->numbers);
}
