// How the channel target's input is laid out, for it and for its seeds.
#pragma once

#include "wire/channel.h"

enum {
    FUZZED_RING_CAPACITY = 128 << 10,
    FUZZED_FIELDS_OFFSET = offsetof(Channel, losses),
    FUZZED_FIELDS_SIZE =
        offsetof(Channel, positions) + sizeof(RingPositions) - FUZZED_FIELDS_OFFSET,
};
