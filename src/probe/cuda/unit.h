// The limits of a GPU's multiprocessors, from which occupancy follows. Safe from any thread.
#pragma once

#include "wire/schema.h"

// Its `waves` is 0 if the driver does not tell them.
ComputeUnitRow cuda_unit_of(int ordinal);

// The shared memory that a multiprocessor sets aside for a kernel which prefers `percent` of the
// most and needs `group_bytes` for each group.
int64_t cuda_carve_out(const ComputeUnitRow *unit, int percent, int64_t group_bytes);
