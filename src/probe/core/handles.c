#include "probe/core/handles.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    FIRST_CAPACITY = 128
};

static size_t table_size(int generation) {
    return sizeof(HandleTable) + ((size_t)FIRST_CAPACITY << generation) * sizeof(HandleEntry);
}

static uint64_t handle_at(HandleTable *table, size_t index) {
    return atomic_load_explicit(&table->entries[index].handle, memory_order_relaxed);
}

static uint64_t value_at(HandleTable *table, size_t index) {
    return atomic_load_explicit(&table->entries[index].value, memory_order_relaxed);
}

static void set_entry(HandleTable *table, size_t index, uint64_t handle, uint64_t value) {
    atomic_store_explicit(&table->entries[index].value, value, memory_order_release);
    atomic_store_explicit(&table->entries[index].handle, handle, memory_order_release);
}

// The index that holds `handle`, or the empty one where it would go.
static size_t index_for(HandleTable *table, uint64_t handle) {
    size_t mask = table->mask;
    size_t index = handle_home(handle) & mask;
    while (handle_at(table, index) && handle_at(table, index) != handle) {
        index = (index + 1) & mask;
    }
    return index;
}

static void step_sequence(HandleMap *map) {
    uint32_t sequence = atomic_load_explicit(&map->sequence, memory_order_relaxed);
    atomic_store_explicit(&map->sequence, sequence + 1, memory_order_release);
}

static bool grow(HandleMap *map) {
    int generation = map->table_count;
    if (generation == MAX_HANDLE_TABLES) {
        return false;
    }
    HandleTable *table = mmap(NULL, table_size(generation), PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (table == MAP_FAILED) {
        return false;
    }
    table->mask = ((size_t)FIRST_CAPACITY << generation) - 1;

    HandleTable *old = map->table;
    for (size_t index = 0; old && index <= old->mask; index++) {
        uint64_t handle = handle_at(old, index);
        if (handle) {
            set_entry(table, index_for(table, handle), handle, value_at(old, index));
        }
    }

    map->tables[map->table_count++] = table;
    step_sequence(map);
    map->table = table;
    step_sequence(map);
    if (old) {
        madvise(old, table_size(generation - 1), MADV_DONTNEED);
    }
    return true;
}

uint64_t handles_get(HandleMap *map, uint64_t handle) {
    uint32_t sequence = atomic_load_explicit(&map->sequence, memory_order_acquire);
    uint64_t value = handles_peek(map, handle);
    if (value || (sequence & ~1U) == atomic_load_explicit(&map->sequence, memory_order_acquire)) {
        return value;
    }

    pthread_mutex_lock(&map->lock);
    value = map->table ? value_at(map->table, index_for(map->table, handle)) : 0;
    pthread_mutex_unlock(&map->lock);
    return value;
}

// Adding moves no entry, so readers need not be told.
bool handles_put(HandleMap *map, uint64_t handle, uint64_t value) {
    if (!handle) {
        return true;
    }

    pthread_mutex_lock(&map->lock);
    bool has_room = (map->table && map->count < map->table->mask / 4 * 3) || grow(map);
    if (has_room) {
        size_t index = index_for(map->table, handle);
        map->count += !handle_at(map->table, index);
        set_entry(map->table, index, handle, value);
    }
    pthread_mutex_unlock(&map->lock);
    return has_room;
}

void *handles_put_copy(HandleMap *map, uint64_t handle, const void *object, size_t size) {
    void *copy = handle ? malloc(size) : NULL;
    if (!copy || !handles_put_object(map, handle, memcpy(copy, object, size))) {
        free(copy);
        return NULL;
    }
    return copy;
}

// Later entries of the same run move back, so that no search stops early at the hole.
static void close_hole(HandleTable *table, size_t hole) {
    size_t mask = table->mask;
    for (size_t index = (hole + 1) & mask; handle_at(table, index); index = (index + 1) & mask) {
        size_t displacement = (index - handle_home(handle_at(table, index))) & mask;
        if (displacement >= ((index - hole) & mask)) {
            set_entry(table, hole, handle_at(table, index), value_at(table, index));
            hole = index;
        }
    }
    set_entry(table, hole, 0, 0);
}

uint64_t handles_take(HandleMap *map, uint64_t handle) {
    uint64_t value = 0;
    pthread_mutex_lock(&map->lock);

    HandleTable *table = map->table;
    size_t index = table ? index_for(table, handle) : 0;
    if (table && handle_at(table, index)) {
        value = value_at(table, index);
        step_sequence(map);
        close_hole(table, index);
        step_sequence(map);
        map->count--;
    }

    pthread_mutex_unlock(&map->lock);
    return value;
}

void handles_free(HandleMap *map, void (*release)(void *object)) {
    HandleTable *table = map->table;
    for (size_t index = 0; release && table && index <= table->mask; index++) {
        if (handle_at(table, index)) {
            release((void *)(uintptr_t)value_at(table, index));
        }
    }

    for (int generation = 0; generation < map->table_count; generation++) {
        munmap(map->tables[generation], table_size(generation));
    }
    map->table = NULL;
    map->table_count = 0;
    map->count = 0;
}
