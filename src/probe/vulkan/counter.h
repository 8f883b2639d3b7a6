// Counts draws that are not timed, at the cost of one lookup in a fixed table.
//
// A command buffer borrows the counter that its handle maps to while it is being recorded. If
// another holds that one, its draws take the longer way through action_begin().
#pragma once

#include "probe/core/handles.h"
#include "vulkan_tables.h"

#include <stdalign.h>

// On a cache line of its own, which only its holder writes.
typedef struct {
    alignas(64) _Atomic VkCommandBuffer holder;
    const DeviceDispatch *next;
    uint32_t draws;
} DrawCounter;

enum {
    DRAW_COUNTER_BITS = 11
};

extern __attribute__((visibility("hidden"))) DrawCounter draw_counters[1 << DRAW_COUNTER_BITS];

static inline DrawCounter *counter_for(VkCommandBuffer handle) {
    return &draw_counters[handle_mix(KEY(handle)) >> (64 - DRAW_COUNTER_BITS)];
}

static inline bool counter_is_held_by(DrawCounter *counter, VkCommandBuffer handle) {
    return atomic_load_explicit(&counter->holder, memory_order_relaxed) == handle;
}
