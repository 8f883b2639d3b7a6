// A listing as tables.
#pragma once

#include "analysis/code/heat.h"

// `hot`, the few costliest lines, and `lines`, all of them up to the limit.
void add_lines(const Subject *subject, const Document *document, Listing *listing, int64_t limit);

// `symbols`: where functions and labels begin. For a source file, in the shader's others too.
void add_symbols(const Subject *subject, const Document *document, const Listing *listing);
