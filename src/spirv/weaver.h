// Gives one entry point a wrapper and functions of ours. A rewriter opens a weaver, writes its
// functions with the calls in spirv/emit.h, copies the module's own with its additions, and closes.
#pragma once

#include "spirv/fragment.h"

// The shader to rewrite, and what the device and the pipeline allow.
typedef struct {
    const uint32_t *words;
    size_t count;
    SpvExecutionModel model;
    const char *entry;
    bool has_subgroups; // basic, ballot, arithmetic and quad operations, in this stage
    FragmentState fragment;
} ShaderSource;

// The caller frees `words`, whatever came of it.
typedef struct {
    Words words;
    const char *obstacle; // NULL, or why the shader cannot be rewritten
    EarlyTests tests;
} Rewritten;

typedef struct {
    uint32_t nothing;
    uint32_t boolean;
    uint32_t word;
    uint32_t pair; // two words, which is also an address
    uint32_t quad;
} WeaverTypes;

typedef struct {
    Module module;
    const ShaderSource *source;
    const Instruction *entry;
    const char *obstacle;
    WeaverTypes types;
    uint32_t atomic_scope;
    uint32_t is_live; // a variable: false in a helper invocation, and once it has been counted
    Words interface;  // to add to the entry point's
    uint32_t wrapper;
} Weaver;

// False if there is an obstacle. weaver_close() is due either way.
bool weaver_open(Weaver *weaver, const ShaderSource *source);
Rewritten weaver_close(Weaver *weaver);

// Declares a private variable.
uint32_t weaver_variable(Weaver *weaver, uint32_t type);

// Loads a built-in input as that type. `obstacle` is the reason to give if it cannot be reached.
uint32_t weaver_load_built_in(Weaver *weaver, SpvBuiltIn built_in, uint32_t type,
                              const char *obstacle);

// Begins the function that becomes the entry point, and sets `is_live`.
void weaver_begin_wrapper(Weaver *weaver);

// Copies the module's functions, calling `before` ahead of each instruction.
typedef void BeforeInstruction(void *context, const Instruction *instruction);
void weaver_copy_functions(Weaver *weaver, BeforeInstruction *before, void *context);
