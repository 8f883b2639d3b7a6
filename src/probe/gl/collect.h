// Reads the times of ended batches and publishes them. Queries are not shared between contexts, so
// this happens on the program's thread, while the context is current.
#pragma once

#include "probe/gl/context.h"

void start_clock(Context *context);

// Flushes, and takes what the GPU has finished. Never waits.
void collect_finished(Context *context);

// For a context's last moments: waits for the rest, for a limited time.
void collect_remaining(Context *context);
