// Theoretical occupancy: how many waves of a shader fit in a compute unit, and what stops more.
#pragma once

#include "analysis/code/stages.h"
#include "base/arena.h"

typedef enum {
    LIMIT_REGISTERS,
    LIMIT_SHARED_MEMORY,
    LIMIT_GROUP_SIZE,
    LIMIT_NOTHING,
    LIMIT_COUNT
} Limit;

const char *limit_name(Limit limit);

// MISSING where the driver does not tell.
typedef struct {
    int64_t group_size; // 0 for a stage whose waves come singly
    int64_t wave_size;  // 0 for the unit's
    int64_t registers;  // of each lane
    int64_t shared_bytes;
    int64_t shared_room; // of the unit, where the shader asks for less than all
} Demands;

typedef struct {
    Text stages; // of the executable; 0 for a launch
    Demands demands;
    int64_t groups;
    int64_t waves;
    double share;
    Limit limit;         // the first of those that allow no more
    const char *limits;  // all of them, in words
    bool is_upper_bound; // for want of a limit that may apply
} Occupancy;

// Valid until the next question to the theory.
typedef struct {
    const Occupancy *items;
    size_t count;
} Occupancies;

// Works them out as they are asked for. Texts lie in the arena.
typedef struct {
    Model *model;
    Arena *arena;
    Lookup units;
    Lookup executables;
    Lookup states;
    StageFinder stages;
    Array(Occupancy) known;
    Map ranges; // in that, by pipeline and launch
} Theory;

Theory theory_make(Model *model, Arena *arena);
void theory_free(Theory *theory);

// An event's state if it gives a kernel's shape and needs, else 0.
uint64_t launch_of(const Theory *theory, uint64_t state);

// One for a launch; without a launch, one for each of the pipeline's executables. None where the
// driver does not give the inputs.
Occupancies theory_of(Theory *theory, Id pipeline, uint64_t launch);

// The lowest of those, or of those for one stage unless that is 0. May be NULL.
const Occupancy *lowest_occupancy(Theory *theory, Id pipeline, uint64_t launch, Text stage);
