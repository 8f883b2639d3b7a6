// The code that an entry point can reach, as basic blocks and as the stretches that are measured.
//
// A stretch is a run of instructions that lanes enter and leave together. It spans blocks that
// always follow each other, and ends at a call, so that its time is its own. An instruction that
// waits for other invocations or runs other shaders is a stretch by itself.
#pragma once

#include "spirv/classes.h"

// Positions count the module's instructions from 0.
typedef struct {
    uint32_t function;
    uint32_t label;
    uint32_t position;
    uint32_t count;
} Block;

typedef struct {
    uint32_t first;
    uint32_t end;
    uint32_t opens; // this and the next: the positions before which the clock may be read
    uint32_t closes;
    uint32_t weight; // of its instructions; with none it is not timed
    InstructionClass slowest;
    uint32_t depth;   // in loops, its callers' included
    uint32_t counter; // the stretch that counts its executions: itself or an earlier one
    uint32_t slot;    // its place among the sums
} Stretch;

// Slot 0 measures the clock itself. The next ones belong to the stretches deepest in loops, whose
// sums an invocation keeps to itself until it ends.
enum {
    CLOCK_SLOT = 0,
    MOST_KEPT_SLOTS = 48
};

typedef struct {
    Array(Block) blocks;
    Array(Stretch) stretches;  // in the module's order
    InstructionClass *classes; // by position
    uint32_t entry_stretch;
    uint32_t kept_slots;
} Outline;

// False if memory ran out or the entry point has no code. outline_free() is due either way.
bool outline_make(Outline *outline, const Module *module, const Instruction *entry);
void outline_free(Outline *outline);

static inline uint32_t outline_slots(const Outline *outline) {
    return (uint32_t)outline->stretches.count + 1;
}
