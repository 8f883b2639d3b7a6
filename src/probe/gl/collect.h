// Publishes ended batches and pictures. Queries are not shared between contexts, so
// this happens on the program's thread, while the context is current.
#pragma once

#include "probe/gl/context.h"

void start_clock(Context *context);

static inline bool has_uncollected(const Context *context) {
    return context->batches.oldest || context->snapshots.waiting.count;
}

// Flushes, and takes what the GPU has finished. Never waits. Where no trace is written, most calls
// do nothing, since many results at once take less time.
void collect_finished(Context *context);

// For a context's last moments: waits for the rest, for a limited time.
void collect_remaining(Context *context);
