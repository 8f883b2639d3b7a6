// What a module says about one of its fragment shaders.
#pragma once

#include "spirv/module.h"

// NULL if the module has no fragment entry point of that name.
const Instruction *find_fragment_entry(const Module *module, const char *name);

// Where an entry point's interface ids start.
uint32_t interface_start(const Instruction *entry);

// The variable decorated with a built-in; 0 if there is none, and UINT32_MAX for a block's member.
uint32_t find_built_in(const Module *module, SpvBuiltIn built_in);

bool has_execution_mode(const Module *module, uint32_t function, SpvExecutionMode mode);

// Whether the shader behaves the same if depth and stencil tests run before it: it does not
// discard, set depth, stencil or coverage, read attachments or write memory.
bool allows_early_tests(const Module *module);
