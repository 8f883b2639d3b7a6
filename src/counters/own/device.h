// What is known of one device between its samples. For the recorder's thread.
#pragma once

#include "base/span.h"
#include "trace/writer.h"

typedef struct {
    Spans work;
    int64_t written_ns; // the time up to which there are samples; MISSING before any work
    int64_t latest_ns;  // the end of the latest work
    int64_t heard_ns;   // when work last came in
    bool has_news;
} BusyTally;

typedef struct {
    Id id;
    int64_t budget; // the driver's, or else the heap's size, or else MISSING
    int64_t usage;  // the driver's, or MISSING
} LocalHeap;

typedef struct {
    Array(LocalHeap) heaps;
    int64_t allocated;
    bool has_news;
    int64_t written_ns;
} MemoryTally;

typedef struct {
    Id id;
    Id process;
    bool is_nested;
    bool has_ended;
    BusyTally busy;
    MemoryTally memory;
} DeviceTally;

// Where samples go, and when.
typedef struct {
    TraceWriter *writer;
    int64_t period_ns;
    int64_t now_ns;
} Occasion;

static inline void write_own_counter(const Occasion *occasion, CounterRow row, const char *name,
                                     const char *unit) {
    row.name = trace_text(occasion->writer, name);
    row.unit = trace_text(occasion->writer, unit);
    trace_write(occasion->writer, &row);
}

void busy_tally_add(BusyTally *busy, Span work);

// These write the samples that are due, and for a device that has ended, the last ones.
void write_busy_samples(DeviceTally *device, const Occasion *occasion);
void write_memory_samples(DeviceTally *device, const Occasion *occasion);
