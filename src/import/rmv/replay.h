// Turns tokens into allocations, resources and bindings with their lifetimes.
#pragma once

#include "import/rmv/tokens.h"

// Takes all the tokens, and returns the time of the last.
int64_t replay(Import *import, Tokens *tokens, Id device, const Id heaps[RMV_HEAP_COUNT]);
