// The counters that follow from the recording's own rows: GPU busy, draws, pipeline statistics,
// memory and its budget. For the recorder's thread. Zero is empty.
#pragma once

#include "base/map.h"
#include "counters/own/amounts.h"

typedef struct {
    Array(DeviceTally) devices;
    Map device_of; // by queue, local heap or allocation
    Map sizes;     // by allocation
    Amounts amounts;
    int64_t now_ns; // at the last occasion
} OwnCounters;

// For each row but a heap's, as it is written.
void own_counters_see(OwnCounters *own, TableId table, const void *row);
void own_counters_see_heap(OwnCounters *own, const HeapRow *heap, const char *name);

void own_counters_end_process(OwnCounters *own, Id process);
void own_counters_write(OwnCounters *own, const Occasion *occasion);

// Writes the last samples, and frees it all.
void own_counters_finish(OwnCounters *own, const Occasion *occasion);
