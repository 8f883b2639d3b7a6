// What a module says about one of its entry points.
#pragma once

#include "spirv/module.h"

// NULL if the module has no entry point of that stage and name.
const Instruction *find_entry(const Module *module, SpvExecutionModel model, const char *name);

static inline SpvExecutionModel entry_model(const Instruction *entry) {
    return (SpvExecutionModel)entry->words[1];
}

static inline uint32_t entry_function(const Instruction *entry) {
    return entry->words[2];
}

#define BUILT_IN_MEMBER UINT32_MAX

// The entry point's variable for a built-in; 0 if it has none. BUILT_IN_MEMBER if the module has
// the built-in as a member of a block.
uint32_t find_built_in(const Module *module, const Instruction *entry, SpvBuiltIn built_in);

bool has_execution_mode(const Module *module, const Instruction *entry, SpvExecutionMode mode);

// Those of 32 bits.
bool rounds_floats_to_zero(const Module *module, const Instruction *entry);
