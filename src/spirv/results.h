// Finds the numbers that a stretch hands on to the next turn of a loop, and folds them into a word.
#pragma once

#include "spirv/outline.h"
#include "spirv/weaver.h"

// By id.
typedef struct {
    uint32_t type; // 0 unless it is a 32-bit number or a vector of them
    bool feeds_phi;
} ValueFacts;

// NULL if memory ran out. The caller frees them.
ValueFacts *survey_values(const Module *module);

// Due where the stretch closes. Gives a word that depends on its last results, or 0 if it has none.
uint32_t emit_digest_of_results(Weaver *weaver, const ValueFacts *values, const Stretch *stretch);
