// Follows the source lines of a module's instructions, by OpLine or NonSemantic debug information.
#pragma once

#include "spirv/module.h"

// Zero is no line, and is where to start.
typedef struct {
    const char *file; // in the module's words
    uint32_t line;
} SourceLine;

// Due for each instruction in turn. A line lasts past the end of its block, since some compilers
// do not say it again.
void source_line_follow(SourceLine *current, const Module *module, const Instruction *instruction);
