// A map from an API's handles to our ids or objects. Safe from any thread. Zero is an empty map.
//
// Lookups take no lock and write nothing: they check a sequence number, which is odd during a
// change. An outgrown table gives its pages back but keeps its addresses, so that a late reader
// sees zeros and no fault.
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    _Atomic uint64_t handle;
    _Atomic uint64_t value;
} HandleEntry;

typedef struct HandleTable {
    _Atomic size_t mask;
    size_t unused; // aligns the entries to their size
    HandleEntry entries[];
} HandleTable;

enum {
    MAX_HANDLE_TABLES = 24
};

typedef struct {
    _Atomic uint32_t sequence;
    HandleTable *_Atomic table;

    pthread_mutex_t lock; // for changes
    size_t count;
    int table_count;
    HandleTable *tables[MAX_HANDLE_TABLES];
} HandleMap;

// Its high bits are the well-mixed ones.
static inline uint64_t handle_mix(uint64_t handle) {
    return handle * UINT64_C(0x9E3779B97F4A7C15);
}

static inline size_t handle_home(uint64_t handle) {
    return (size_t)(handle_mix(handle) >> 32);
}

// The value under `handle`; 0 if there is none, and also now and then while the map is changing.
static inline uint64_t handles_peek(HandleMap *map, uint64_t handle) {
    uint32_t sequence = atomic_load_explicit(&map->sequence, memory_order_acquire);
    HandleTable *table = atomic_load_explicit(&map->table, memory_order_acquire);
    if (!table) {
        return 0;
    }

    size_t mask = atomic_load_explicit(&table->mask, memory_order_relaxed);
    for (size_t index = handle_home(handle);; index++) {
        HandleEntry *entry = &table->entries[index & mask];
        uint64_t found = atomic_load_explicit(&entry->handle, memory_order_acquire);
        if (found == handle) {
            uint64_t value = atomic_load_explicit(&entry->value, memory_order_acquire);
            bool steady =
                (sequence & ~1U) == atomic_load_explicit(&map->sequence, memory_order_relaxed);
            return steady ? value : 0;
        }
        if (!found) {
            return 0;
        }
    }
}

// The value under `handle`, or 0.
uint64_t handles_get(HandleMap *map, uint64_t handle);

// False if memory ran out. A null handle is ignored.
bool handles_put(HandleMap *map, uint64_t handle, uint64_t value);

// Removes the handle, and returns its value or 0.
uint64_t handles_take(HandleMap *map, uint64_t handle);

// The same for maps whose values are pointers.
#define handles_get_object(map, handle) ((void *)(uintptr_t)handles_get(map, handle))
#define handles_put_object(map, handle, object) handles_put(map, handle, (uintptr_t)(object))
#define handles_take_object(map, handle) ((void *)(uintptr_t)handles_take(map, handle))

// Stores a heap copy of an object, and returns it; NULL if memory ran out. Its owner frees it.
void *handles_put_copy(HandleMap *map, uint64_t handle, const void *object, size_t size);

// Empties the map, passing each value to `release` if given. No other thread may be using it.
void handles_free(HandleMap *map, void (*release)(void *object));
