// When PC sampling runs: from the first kernel launch of the captured frames to the first launch
// after them. Safe from any thread.
#pragma once

#include "cupti/abi.h"

// Whether this run may sample. CUPTI cannot do so while it traces kernels side by side.
bool pc_sampling_is_allowed(void);

// Turns on the callbacks that it needs, if it is allowed. Call it once.
void pc_sampling_prepare(void *subscriber);

// Not for a launch that a graph is capturing, during which nothing may wait for the GPU.
void pc_sampling_before_launch(void *context);

// For every callback of DOMAIN_RESOURCE.
void pc_sampling_on_resource(uint32_t id, const void *data);
