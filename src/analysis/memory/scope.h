// What every question about memory starts from: whose memory it is about, and the run's frames.
#pragma once

#include "analysis/memory/origin.h"
#include "analysis/selection.h"

typedef struct {
    const Question *question;
    Model *model;
    Report *report;
    Map left_out;   // devices and their heaps, by id
    Frames frames;  // of the main surface, in order
    Range times;    // what --frames and --time leave of the run
    int64_t end_ns; // of the whole run
    Origins origins;
} Scope;

#define DEVICE_OPTION \
    { .name = "device", .value = "ID", .help = "only this device, even if it runs inside another" }

// scope_close() is due even after a failure.
bool scope_open(Scope *scope, const Question *question);
void scope_close(Scope *scope);

// Opens a scope, answers, and notes what makes the answer less than whole.
bool answer_in_scope(const Question *question, bool (*answer)(const Scope *scope));

// For a device or a heap.
static inline bool scope_has(const Scope *scope, Id id) {
    return scope->left_out.count == 0 || !map_get(&scope->left_out, (uint64_t)id);
}

bool scope_has_resource(const Scope *scope, const ResourceRow *resource);

// A range in a buffer or pool is on that object's device.
Id device_of_resource(Model *model, const ResourceRow *resource);
Id device_of_allocation(Model *model, const AllocationRow *allocation);

// The number of the frame that was under way; MISSING outside frames.
int64_t scope_frame_at(const Scope *scope, int64_t time_ns);

bool has_memory_records(Model *model);

// Whether creations or destructions may be missing from the trace.
bool lost_lifetimes(Model *model);

const char *heap_name(Model *model, Id heap);

static inline int64_t frame_end_time(const FrameRow *frame) {
    return add_clamped(frame->start_ns, larger(frame->duration_ns, 0));
}

static inline bool is_alive_at(int64_t start_ns, int64_t end_ns, int64_t time_ns) {
    return start_ns <= time_ns && (end_ns == MISSING || end_ns > time_ns);
}

#define ALIVE_AT(row, time_ns) is_alive_at((row)->start_ns, (row)->end_ns, time_ns)

// A size or offset that is safe to add to another: 0 where it is unknown.
static inline int64_t known_bytes(int64_t size) {
    return smaller(larger(size, 0), INT64_C(1) << 60);
}

// Adds to a total that stays MISSING until one of its sizes is known.
static inline void add_bytes(int64_t *total, int64_t size) {
    if (size != MISSING) {
        *total = add_clamped(larger(*total, 0), known_bytes(size));
    }
}
