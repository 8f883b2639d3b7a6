// How the channel target's input is laid out, for it and for its seeds.
#pragma once

#include "wire/channel.h"

// The parts of a Channel that the probe writes. The ring's bytes follow.
typedef struct {
    int64_t losses[LOSS_COUNT];
    int64_t overheads[OVERHEAD_COUNT];
    int64_t in_flight;
    uint64_t head;
} FuzzedFields;

enum {
    FUZZED_RING_CAPACITY = 128 << 10
};
