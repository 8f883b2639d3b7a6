// The views about memory, as part of the list in analysis/view.h.
#pragma once

#define MEMORY_VIEWS(VIEW) \
    VIEW(memory)           \
    VIEW(memory_usage)     \
    VIEW(allocations)      \
    VIEW(resources)        \
    VIEW(resource)         \
    VIEW(snapshots)        \
    VIEW(memory_delta)     \
    VIEW(leaks)
