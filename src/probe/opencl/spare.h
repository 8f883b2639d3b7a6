// Memory for pending commands. The worker frees what the program's threads allocate, and malloc()
// would have them share a lock with it for that. Safe from any thread, and never waits.
#pragma once

#include "probe/opencl/pending.h"

// NULL if memory ran out.
Pending *pending_allocate(void);

void pending_recycle(Pending *command);
