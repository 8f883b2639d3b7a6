#include "base/map.h"

#include "base/memory.h"

#include <stdlib.h>

static void grow(Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->entries = allocate(map->capacity, sizeof *map->entries);

    for (size_t index = 0; index < old.capacity; index++) {
        if (old.entries[index].key) {
            *map_entry_for(map, old.entries[index].key) = old.entries[index];
        }
    }
    free(old.entries);
}

void map_put(Map *map, uint64_t key, uint64_t value) {
    if (!key) {
        return;
    }
    if (map->count * 4 >= map->capacity * 3) {
        grow(map);
    }

    MapEntry *entry = map_entry_for(map, key);
    map->count += !entry->key;
    *entry = (MapEntry){key, value};
}

void map_remove(Map *map, uint64_t key) {
    MapEntry *entry = map->count ? map_entry_for(map, key) : NULL;
    if (!entry || !entry->key) {
        return;
    }

    // Later entries of the same run move back, so that no search stops early at the hole.
    size_t mask = map->capacity - 1;
    size_t hole = (size_t)(entry - map->entries);
    for (size_t index = (hole + 1) & mask; map->entries[index].key; index = (index + 1) & mask) {
        size_t displacement = (index - map_home_of(map, map->entries[index].key)) & mask;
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
