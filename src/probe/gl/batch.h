// A batch is the work that a context is given between two flushes, and becomes a submit event. It
// holds the rows of its events until the timestamps that they lie between can be read.
//
// For the thread on which the context is current.
#pragma once

#include "base/array.h"
#include "probe/core/gpu_clock.h"
#include "probe/core/handles.h"
#include "probe/gl/api.h"
#include "wire/channel.h"

// A place among a batch's stamps, counted from 1. Zero is no stamp.
typedef uint32_t StampNumber;

// A place among a batch's entries. The first is the submit event, so zero also stands for "none,
// and the parent is the submit".
typedef uint32_t EntryIndex;

typedef struct {
    GLuint query; // 0 once the program has taken the name for itself
    uint64_t ticks;
    int64_t time_ns;
} Stamp;

typedef struct {
    EventRow event;
    StampNumber begin;
    StampNumber end;
} Entry;

typedef struct Batch Batch;

struct Batch {
    Array(Entry) entries;
    Array(Stamp) stamps;
    Detail detail;
    int64_t begun_ns;
    bool spoiled; // the GPU's clock jumped meanwhile
    Batch *next;
};

// A context's ended batches, and what it takes to time them.
typedef struct {
    Batch *oldest;
    Batch *newest;
    int count;
    Batch *spare;

    Array(GLuint) idle_queries;
    HandleMap own_queries;
    bool owes_disjoint; // we read the flag, and so cleared it before the program saw it

    GpuClock clock;
    int64_t calibration_due_ns;
    int64_t collection_due_ns;
} Batches;

// An empty batch with room for its submit event. NULL if memory ran out.
Batch *batch_new(Batches *batches);

void batch_enqueue(Batches *batches, Batch *batch);

// Publishes the oldest batch's events, with the times in its stamps if `timed`, and reuses it.
void publish_oldest_batch(Batches *batches, bool timed);

// There may be no batch waiting. The queries go with their context.
void batches_free(Batches *batches);
