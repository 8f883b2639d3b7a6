// What a module says about one of its fragment shaders.
#pragma once

#include "spirv/module.h"

// NULL if the module has no fragment entry point of that name.
const Instruction *find_fragment_entry(const Module *module, const char *name);

// The entry point's variable for a built-in; 0 if it has none. UINT32_MAX if the module has the
// built-in as a member of a block.
uint32_t find_built_in(const Module *module, const Instruction *entry, SpvBuiltIn built_in);

bool has_execution_mode(const Module *module, uint32_t function, SpvExecutionMode mode);

// Whether the shader behaves the same if depth and stencil tests run before it: it does not
// discard, set depth, stencil or coverage, read attachments or write memory.
bool allows_early_tests(const Module *module, const Instruction *entry);
