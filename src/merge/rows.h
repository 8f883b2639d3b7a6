// Copies a trace's rows into another. It goes by the schema, and so knows no table but `meta`,
// which it leaves out.
#pragma once

#include "model/model.h"
#include "trace/writer.h"

typedef struct {
    TraceWriter *writer;
    uint64_t traces; // copied so far
    uint64_t blocks; // of ids, given out so far beyond the first
} Destination;

// With new ids, their texts and blobs, and `offset_ns` added to their times. False if ids ran out.
bool copy_rows(Destination *destination, Model *model, int64_t offset_ns);
