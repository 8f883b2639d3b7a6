// What kind of work each instruction is, and a rough measure of how much.
#pragma once

#include "spirv/module.h"

// CLASS(CONSTANT, name, weight), from those that never wait to those that wait longest. Weights
// only share out the measured time of a stretch of code among its instructions. They are a guess at
// a typical GPU, where an addition weighs 8.
#define INSTRUCTION_CLASSES(CLASS)     \
    CLASS(NOTHING, NULL, 0)            \
    CLASS(MOVE, "arithmetic", 1)       \
    CLASS(ARITHMETIC, "arithmetic", 8) \
    CLASS(FUNCTION, "arithmetic", 24)  \
    CLASS(CONTROL, "control", 4)       \
    CLASS(SUBGROUP, "subgroup", 16)    \
    CLASS(MEMORY, "memory", 40)        \
    CLASS(TEXTURE, "texture", 80)      \
    CLASS(ATOMIC, "atomic", 120)       \
    CLASS(MATRIX, "matrix", 160)       \
    CLASS(RAY_QUERY, "ray query", 400) \
    CLASS(BARRIER, "barrier", 40)      \
    CLASS(TRACE, "trace", 400)

#define AS_INSTRUCTION_CLASS(constant, name, weight) CLASS_##constant,
typedef enum {
    INSTRUCTION_CLASSES(AS_INSTRUCTION_CLASS)
} InstructionClass;

const char *class_name(InstructionClass kind);
uint32_t class_weight(InstructionClass kind);

// Marks, by id, the pointers into buffers and shared memory. NULL if memory ran out; the caller
// frees it.
bool *find_memory_pointers(const Module *module);

// For an instruction inside a function.
InstructionClass class_of(const Module *module, const bool *in_memory,
                          const Instruction *instruction);

bool op_spans_subgroup(SpvOp op);
bool op_is_atomic(SpvOp op);
bool op_traces_ray(SpvOp op);
bool op_discards(SpvOp op);

// Whether the invocation has no further effect after it.
bool op_ends_invocation(SpvOp op);

// Whether it must come before the other instructions of its block.
bool op_leads_block(SpvOp op);
