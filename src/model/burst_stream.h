// A scope's GPU work as bursts, a few segments at a time, so that a long run is never in memory
// whole. For the files of this folder. One thread at a time.
#pragma once

#include "model/scope.h"
#include "trace/segments.h"

// No burst of some segments starts before this time, or has a frame before this one.
typedef struct {
    int64_t time;
    Id frame;
} Horizon;

typedef struct {
    Segment *segment;
    Horizon horizon; // of this one and all after it
} BurstSource;

typedef struct {
    Bursts bursts;   // read and not dropped, in no order; they may overlap
    Horizon unread;  // the greatest of both, once all is read
    size_t expected; // in all, roughly

    const EventScope *scope;
    Array(BurstSource) sources;
    size_t sources_read;
    bool exact;
    bool by_queue;
    Bytes stored;
} BurstStream;

// Only if `by_queue` do all bursts name their queues, which can take longer.
BurstStream burst_stream_open(const EventScope *scope, bool by_queue);

// Adds to `bursts`. False if there was nothing left to read.
bool burst_stream_read(BurstStream *stream);

// Removes the first of `bursts`.
void burst_stream_drop(BurstStream *stream, size_t count);

void burst_stream_close(BurstStream *stream);

// One for each of the scope's outermost events that touch the time. The caller frees them.
Bursts bursts_of_events(const EventScope *scope, Range times);
