// Content hashes. They are stored in traces and compared across runs, so they may never change.
// No hash is zero, which stands for "none". Safe from any thread.
#pragma once

#include <stddef.h>
#include <stdint.h>

uint64_t hash_bytes(const void *bytes, size_t size);

// Folds more content into a hash. The order matters.
uint64_t hash_add(uint64_t hash, const void *bytes, size_t size);
uint64_t hash_add_number(uint64_t hash, uint64_t number);
