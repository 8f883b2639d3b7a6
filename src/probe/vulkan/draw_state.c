#include "probe/vulkan/draw_state.h"

#include "base/hash.h"
#include "base/memory.h"
#include "probe/core/intern.h"
#include "probe/core/phrase.h"

bool may_list_draws(const Control *control) {
    return control->deepest_detail == DETAIL_DRAWS;
}

static bool has_slot(const Slots *slots, int slot) {
    return slots->words[slot / 64] >> slot % 64 & 1;
}

static bool has_any(const Slots *slots) {
    return memcmp(slots, &(Slots){{0}}, sizeof *slots) != 0;
}

void draw_state_set(DrawState *state, StateSlot slot, uint64_t hash) {
    bool repeats = hash && state->last[slot] == hash;
    Slots *slots = repeats ? &state->since_draw.redundant : &state->since_draw.changed;
    slots->words[slot / 64] |= UINT64_C(1) << slot % 64;
    state->last[slot] = hash;
}

void draw_state_set_value(DrawState *state, StateSlot slot, uint64_t hash) {
    draw_state_set(state, slot, hash);
    state->values_hash += hash - (uint64_t)state->values[slot];
    state->values[slot] = (Text)hash;
}

void draw_state_set_pipeline(DrawState *state, uint64_t handle) {
    if (state->last[SLOT_PIPELINE] != handle) {
        memset(state->last + FIRST_DYNAMIC_SLOT, 0,
               (STATE_SLOT_COUNT - FIRST_DYNAMIC_SLOT) * sizeof *state->last);
    }
    draw_state_set(state, SLOT_PIPELINE, handle);
}

uint64_t draw_state_intern(const DrawState *state) {
    // Apart from the key of a lone value, which is the sum of that one alone.
    uint64_t hash = state->values_hash ? ~state->values_hash : 0;
    if (hash && !is_interned(hash)) {
        StatePair pairs[STATE_SLOT_COUNT];
        for (int slot = 0; slot < STATE_SLOT_COUNT; slot++) {
            pairs[slot] = (StatePair){state_slot_names[slot], state->values[slot]};
        }
        intern_state(hash, pairs, COUNT_OF(pairs));
    }
    return hash;
}

static void intern_names(Text key, const Slots *slots) {
    Phrase names = {0};
    for (int slot = 0; slot < STATE_SLOT_COUNT; slot++) {
        if (has_slot(slots, slot)) {
            phrase_add(&names, ", ", "%s", state_slot_names[slot]);
        }
    }
    intern_text_as((uint64_t)key, names.text);
}

StateChanges draw_state_take_changes(DrawState *state) {
    StateChanges changes = {
        .key = hash_bytes(&state->since_draw, sizeof state->since_draw),
        .any_changed = has_any(&state->since_draw.changed),
        .any_redundant = has_any(&state->since_draw.redundant),
    };

    if (!is_interned((uint64_t)changed_text(changes.key))) {
        intern_names(redundant_text(changes.key), &state->since_draw.redundant);
        intern_names(changed_text(changes.key), &state->since_draw.changed);
    }
    memset(&state->since_draw, 0, sizeof state->since_draw);
    return changes;
}
