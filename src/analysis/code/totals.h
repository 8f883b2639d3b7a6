// One shader's figures, added up in other ways than by line.
#pragma once

#include "analysis/code/heat.h"

// `classes`: time by the class of instruction. `sass` has the instructions of a sampled kernel, and
// may be empty.
void add_class_totals(const Subject *subject, const Listing *sass);

// `stalls`: samples by the reason for which the wave waited.
void add_stall_totals(const Subject *subject);

// `functions`: the entry point and the targets of calls.
void add_function_totals(const Subject *subject);

// `statistics`: what the driver says of the compiled code.
void add_code_statistics(const Subject *subject);
