// The scenarios of subject_memory.c.
#pragma once

#include "rig.h"

void transfer_every_way(const Rig *rig);
void map_with_nulls(const Rig *rig);
void allocate_every_way(const Rig *rig);

// Releases a buffer of 1,000 bytes and its sub-buffer, which a command that never runs keeps the
// driver from destroying. Releases one of 2,000 bytes too, but not its sub-buffer of 200.
void release_undestroyable(const Rig *rig);
