// Named ranges of the program's CPU time, as NVTX marks them. Each becomes a zone, and labels the
// GPU work that is submitted inside it. One with the frame label is a frame. Safe from any thread.
#pragma once

#include "wire/schema.h"

typedef struct {
    Text text;
    Text kind;
    bool is_frame;
} RangeName;

RangeName range_name(const char *text);

// Ranges that nest on the calling thread, each domain's apart. Both return the range's level in
// its domain, counted from 0; popping when none is open returns -1.
int range_push(uint64_t domain, RangeName name);
int range_pop(uint64_t domain);

// Ranges of the whole process, which any thread may end. The id is never 0.
Id range_start(RangeName name);
void range_end(Id id);

// A range of no length.
void range_mark(RangeName name);

enum {
    MAX_LABELS = 8
};

// Outermost first. Of more than fit, the last place holds the innermost.
typedef struct {
    uint32_t count;
    Text names[MAX_LABELS];
} Labels;

// The process's open ranges, and inside them the calling thread's.
void current_labels(Labels *labels);
