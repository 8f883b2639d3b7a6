// Writes the code of our functions, one after the other. Each call that makes a value returns its
// id. The macros expect a `weaver` in scope.
#pragma once

#include "spirv/weaver.h"

#define TYPE(op, ...) module_type(&weaver->module, op, WORDS(__VA_ARGS__))
#define GLOBAL(op, type, ...) \
    module_add_value(&weaver->module, SECTION_GLOBALS, op, type, WORDS(__VA_ARGS__))
#define VALUE(op, type, ...) \
    module_add_value(&weaver->module, SECTION_FUNCTIONS, op, type, WORDS(__VA_ARGS__))
#define STATEMENT(op, ...) EMIT(&weaver->module, SECTION_FUNCTIONS, op, __VA_ARGS__)

// A constant; an operation that gives a word; one that gives a truth.
#define WORD(number) GLOBAL(SpvOpConstant, weaver->types.word, (uint32_t)(number))
#define MATH(name, ...) VALUE(SpvOp##name, weaver->types.word, __VA_ARGS__)
#define TRUTH(name, ...) VALUE(SpvOp##name, weaver->types.boolean, __VA_ARGS__)

#define STORE(variable, value) STATEMENT(SpvOpStore, variable, value)
#define CALL(...) VALUE(SpvOpFunctionCall, weaver->types.nothing, __VA_ARGS__)

uint32_t emit_truth(Weaver *weaver, bool truth);

// Begins a function without a result. It takes one word if `parameter` is given, for its id.
uint32_t emit_function(Weaver *weaver, uint32_t *parameter);
void emit_function_end(Weaver *weaver);

typedef struct {
    uint32_t otherwise; // 0 once that part has begun
    uint32_t after;
} Choice;

Choice emit_if(Weaver *weaver, uint32_t condition);
void emit_else(Weaver *weaver, Choice *choice);
void emit_end_if(Weaver *weaver, Choice choice);

typedef struct {
    uint32_t header;
    uint32_t latch;
    uint32_t after;
} Loop;

// The body runs at least once, and again for as long as `repeats`.
Loop emit_do(Weaver *weaver);
void emit_while(Weaver *weaver, Loop loop, uint32_t repeats);

// The low half, which is enough: no shader runs for 2^32 ticks.
uint32_t emit_clock(Weaver *weaver, SpvScope scope);

// Memory, by addresses that are pairs of words, so that shaderInt64 is not needed.
uint32_t emit_address(Weaver *weaver, uint64_t address);
uint32_t emit_offset(Weaver *weaver, uint32_t address, uint32_t bytes);
uint32_t emit_read(Weaver *weaver, uint32_t type, uint32_t address);
void emit_write(Weaver *weaver, uint32_t type, uint32_t address, uint32_t value);

// These give the word as it was before. The GPU need not wait for that unless it is used.
uint32_t emit_atomic(Weaver *weaver, SpvOp op, uint32_t address, uint32_t operand);
uint32_t emit_atomic_add(Weaver *weaver, uint32_t address, uint32_t amount);

// Adds a pair of words to 64 bits. It needs shaderInt64 and shaderBufferInt64Atomics.
void emit_wide_add(Weaver *weaver, uint32_t address, uint32_t low, uint32_t high);

// These act on the active lanes of a wave. Without subgroups, each invocation is a wave of its own.
uint32_t emit_is_leader(Weaver *weaver);
uint32_t emit_leader_value(Weaver *weaver, uint32_t word);
uint32_t emit_count_lanes(Weaver *weaver, uint32_t truth);
uint32_t emit_reduce(Weaver *weaver, SpvOp op, uint32_t word); // needs GroupNonUniformArithmetic
