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

static inline size_t map_home_of(const Map *map, uint64_t key) {
    uint64_t mixed = (key ^ (key >> 32)) * 0x9E3779B97F4A7C15U;
    return (size_t)(mixed >> 32) & (map->capacity - 1);
}

// The entry that holds `key`, or the empty one where it would go. The map must have entries.
static inline MapEntry *map_entry_for(const Map *map, uint64_t key) {
    size_t index = map_home_of(map, key);
    while (map->entries[index].key && map->entries[index].key != key) {
        index = (index + 1) & (map->capacity - 1);
    }
    return &map->entries[index];
}

// The value under `key`, or 0.
static inline uint64_t map_get(const Map *map, uint64_t key) {
    return map->count ? map_entry_for(map, key)->value : 0;
}

// Sets the value under `key`; a key of zero is ignored. Ends the process when memory runs out.
void map_put(Map *map, uint64_t key, uint64_t value);

void map_remove(Map *map, uint64_t key);
void map_free(Map *map);
