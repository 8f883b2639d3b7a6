#include "base/map.h"

#include "base/memory.h"

#include <stdlib.h>

static size_t home_of(const Map *map, uint64_t key) {
    uint64_t mixed = (key ^ (key >> 32)) * 0x9E3779B97F4A7C15U;
    return (size_t)(mixed >> 32) & (map->capacity - 1);
}

// The entry that holds `key`, or the empty one where it would go.
static MapEntry *entry_for(const Map *map, uint64_t key) {
    size_t index = home_of(map, key);
    while (map->entries[index].key && map->entries[index].key != key) {
        index = (index + 1) & (map->capacity - 1);
    }
    return &map->entries[index];
}

static void grow(Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->entries = allocate(map->capacity, sizeof *map->entries);

    for (size_t index = 0; index < old.capacity; index++) {
        if (old.entries[index].key) {
            *entry_for(map, old.entries[index].key) = old.entries[index];
        }
    }
    free(old.entries);
}

uint64_t map_get(const Map *map, uint64_t key) {
    return map->count ? entry_for(map, key)->value : 0;
}

void map_put(Map *map, uint64_t key, uint64_t value) {
    if (!key) {
        return;
    }
    if (map->count * 4 >= map->capacity * 3) {
        grow(map);
    }

    MapEntry *entry = entry_for(map, key);
    map->count += !entry->key;
    *entry = (MapEntry){key, value};
}

void map_remove(Map *map, uint64_t key) {
    MapEntry *entry = map->count ? entry_for(map, key) : NULL;
    if (!entry || !entry->key) {
        return;
    }

    // Later entries of the same run move back, so that no search stops early at the hole.
    size_t mask = map->capacity - 1;
    size_t hole = (size_t)(entry - map->entries);
    for (size_t index = (hole + 1) & mask; map->entries[index].key; index = (index + 1) & mask) {
        size_t displacement = (index - home_of(map, map->entries[index].key)) & mask;
        if (displacement >= ((index - hole) & mask)) {
            map->entries[hole] = map->entries[index];
            hole = index;
        }
    }
    map->entries[hole] = (MapEntry){0};
    map->count--;
}

void map_free(Map *map) {
    free(map->entries);
    *map = (Map){0};
}
