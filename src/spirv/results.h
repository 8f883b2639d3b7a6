// Finds the numbers that a stretch hands on to later code, and folds them into a word.
#pragma once

#include "spirv/outline.h"
#include "spirv/weaver.h"

// By id.
typedef struct {
    uint32_t type;     // 0 unless it is a 32-bit number or a vector of them
    uint32_t last_use; // a position; the greatest if a phi takes it
} ValueFacts;

// NULL if memory ran out. The caller frees them.
ValueFacts *survey_values(const Module *module);

// Due where the stretch closes. Gives a word that depends on its last results.
uint32_t emit_digest_of_results(Weaver *weaver, const ValueFacts *values, const Stretch *stretch);
