// Texts, states and blobs: content that rows refer to by hash and that is sent only once.
//
// What has been sent is remembered in a cache of fixed size, until the recorder begins a new epoch.
// Whatever falls out of it is sent again, and the recorder drops the copy. Safe from any thread,
// without locks.
#pragma once

#include "wire/schema.h"

#include <stdarg.h>

// 0 for NULL or empty text. Text longer than a record is cut.
Text intern_text(const char *text);
Text intern_text_sized(const char *bytes, size_t length);
__attribute__((format(printf, 1, 2))) Text intern_format(const char *format, ...);
Text intern_format_list(const char *format, va_list arguments);
Text intern_number(int64_t number);

// For content that is cheaper to hash than to spell out. Until this is true for a hash, the caller
// defines it with intern_text_as() or intern_state().
bool is_interned(uint64_t hash);

void intern_text_as(uint64_t hash, const char *text);

typedef struct {
    const char *key;
    Text value; // a pair without one is left out
} StatePair;

// For a hash that is made from ids, which another process has too. Keeps their states apart.
uint64_t hash_of_own_ids(uint64_t hash);

// Says that the caller has published the rows that define this hash.
void mark_interned(uint64_t hash);

// Defines the rows of the `state` table that have this hash.
void intern_state(uint64_t hash, const StatePair *pairs, size_t count);

// The same where the pairs are at hand anyway. Returns their hash, or 0 if none has a value.
uint64_t intern_pairs(const StatePair *pairs, size_t count);

// `hash` must be hash_bytes() of the blob.
void intern_blob(uint64_t hash, const void *bytes, size_t size);

// For stream.c, in the child of a fork.
void intern_forget(void);
