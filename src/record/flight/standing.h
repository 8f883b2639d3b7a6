// The flight recorder's rows that last: definitions, and the lives of objects. Those of objects
// that died before the recent past are weeded out, so its size follows what is alive. Zero is
// empty.
#pragma once

#include "record/packed_rows.h"

typedef struct {
    PackedRows rows;
    size_t weeded_count; // of `rows`, after the last weeding
} Standing;

// Whether enough has been added for a weeding to be worth its time.
bool standing_has_grown(const Standing *standing);

void standing_weed(Standing *standing, int64_t oldest_ns);
