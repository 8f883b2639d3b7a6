// The state that a deep recording sets between draws. It belongs to its command buffer.
//
// Each kind of state is a slot. A command is redundant if it repeats the last command for its slot,
// which misses some redundancy but never invents any.
#pragma once

#include "base/hash.h"
#include "vulkan_tables.h"
#include "wire/channel.h"

typedef struct {
    uint64_t words[(STATE_SLOT_COUNT + 63) / 64];
} Slots;

typedef struct {
    uint64_t last[STATE_SLOT_COUNT]; // the hash of the last command's arguments; 0 if unknown
    Text values[STATE_SLOT_COUNT];   // for dynamic state
    uint64_t values_hash;
    struct {
        Slots changed;
        Slots redundant;
    } since_draw;
} DrawState;

// For HOOK_IF.
bool may_list_draws(const Control *control);

// Notes a command whose arguments have that hash, or 0 if they cannot be compared.
void draw_state_set(DrawState *state, StateSlot slot, uint64_t hash);

// The same for dynamic state. The hash must have been interned as the text of its value.
void draw_state_set_value(DrawState *state, StateSlot slot, uint64_t hash);

// Another pipeline may overwrite dynamic state, so setting that again is not redundant.
void draw_state_set_pipeline(DrawState *state, uint64_t handle);

// The hash of the dynamic state's rows, or 0.
uint64_t draw_state_intern(const DrawState *state);

// What was set since the last call. The two texts have neighbouring keys, so that an Entry needs
// room for only one: see changed_text() and redundant_text().
typedef struct {
    uint64_t key;
    bool any_changed;
    bool any_redundant;
} StateChanges;

StateChanges draw_state_take_changes(DrawState *state);

static inline Text changed_text(uint64_t key) {
    return (Text)key;
}

static inline Text redundant_text(uint64_t key) {
    return (Text)(key ^ 1);
}

// Folds an argument into a hash. Most are a word or less, and need no call.
static inline uint64_t hash_word(uint64_t hash, const void *value, size_t size) {
    uint64_t word = 0;
    if (size > sizeof word) {
        return hash_add(hash, value, size);
    }

    memcpy(&word, value, size);
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}
