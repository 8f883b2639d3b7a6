// The call stacks that --stacks asks for. Safe from any thread.
#pragma once

#include "wire/schema.h"

// The id of the program's current stack, for a `stack` column; 0 without --stacks.
Id current_stack(void);
