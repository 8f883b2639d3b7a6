// What the probe and the importers say about training programs, so that analyses need know no
// framework's names. Safe from any thread.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Values of `zone.kind`. The last is also the ROLE_KEY of a pipeline that exchanges data with
// other processes.
#define KIND_OPERATOR "operator"
#define KIND_DATA "data"
#define KIND_COMMUNICATION "communication"

// Keys of the `property` table.
#define ROLE_KEY "role"
#define RANK_KEY "rank"

// Counters of the program's own allocator: what it holds, what it has handed out, and the most
// that it ever had handed out.
#define COUNTER_RESERVED "allocator reserved"
#define COUNTER_IN_USE "allocator in use"
#define COUNTER_PEAK_USE "allocator peak use"

typedef struct {
    size_t length;    // without the serial numbers that would make each name unique
    const char *kind; // may be NULL
} RangeMeaning;

RangeMeaning meaning_of_range(const char *name);

// By its name, mangled or not.
bool kernel_communicates(const char *name);
