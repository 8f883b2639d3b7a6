// Whether a fragment shader may have its depth and stencil tests run before it. A shader that
// writes memory, as a rewritten one does, gets early tests only if it asks for them.
#pragma once

#include "spirv/module.h"

// What the pipeline says. Zero knows nothing, and allows nothing.
typedef struct {
    bool keeps_coverage;  // alpha to coverage is off
    bool tests_only_read; // the tests write neither depth nor stencil, and no query counts samples
} FragmentState;

typedef enum {
    TESTS_AS_WRITTEN,
    TESTS_EARLY,
    TESTS_EARLY_IF_READ_ONLY, // it drops fragments, or reads what the tests write
} EarlyTests;

// The earliest tests that leave every result as it is.
EarlyTests choose_early_tests(const Module *module, const Instruction *entry, FragmentState state);

// Whether tests that were chosen for one state suit another.
static inline bool early_tests_are_safe(EarlyTests tests, FragmentState state) {
    return tests == TESTS_AS_WRITTEN || state.tests_only_read ||
           (tests == TESTS_EARLY && state.keeps_coverage);
}
