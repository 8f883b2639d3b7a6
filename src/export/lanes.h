// Frames, calls, zones and events as slices in lanes. Timeline formats need the slices of a track
// to nest, which a GPU's work does not do. In a lane, no two slices overlap at all.
#pragma once

#include "export/rows.h"

typedef struct {
    uint64_t number; // from 1
    Id process;
    Id thread;        // for calls and zones
    Id queue;         // for events
    const char *name; // "frames", "calls", "zones" or an event kind
} Lane;

typedef struct {
    TableId table;
    const void *row;
    const Lane *lane; // NULL if the row has no time
    const char *name;
    int64_t start_ns;
    int64_t duration_ns;
    Id flow; // shared by a submitting call and its outermost work; else 0
} Slice;

typedef struct {
    void *context;
    void (*add_lane)(void *context, const Lane *lane); // before its first slice
    void (*add_slice)(void *context, const Slice *slice);
} LaneWriter;

bool is_sliced(TableId table);

// A lane's slices come in the order of their times.
void write_lanes(Export *export, const LaneWriter *writer);

// What stands for a process or a thread where a format needs a number.
int64_t pid_of(Model *model, Id process);
int64_t tid_of(const ThreadRow *thread);

// As in "NVIDIA H100: graphics".
const char *queue_title(Arena *arena, Model *model, Id queue);

// As in "NVIDIA H100 (1): gpu_power", or the name alone if the counter names no hardware.
const char *counter_title(Arena *arena, Model *model, const CounterRow *counter);
