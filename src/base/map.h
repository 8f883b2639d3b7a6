// A hash map from nonzero 64-bit keys to 64-bit values, where a value of zero reads as absent.
// Zero is an empty map. Not safe to share between threads while it changes.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    uint64_t value;
} MapEntry;

typedef struct {
    MapEntry *entries;
    size_t count;
    size_t capacity;
} Map;

// The value under `key`, or 0.
uint64_t map_get(const Map *map, uint64_t key);

// Sets the value under `key`; a key of zero is ignored. Ends the process when memory runs out.
void map_put(Map *map, uint64_t key, uint64_t value);

void map_remove(Map *map, uint64_t key);
void map_free(Map *map);
