// What the control groups of this process allow it. Safe from any thread.
#pragma once

#include <stdint.h>

// The tightest limit on memory of its group and those above, in either version of cgroups, or
// INT64_MAX. `root` holds proc and sys: it is "" but in tests. It preserves errno.
int64_t container_memory_limit(const char *root);
