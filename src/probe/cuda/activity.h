// Lends CUPTI buffers for its activity records, and has the worker read them when they come back.
#pragma once

// Returns CUPTI's result: 0 if kernels are now being traced. Call it once.
int activity_start(void);
