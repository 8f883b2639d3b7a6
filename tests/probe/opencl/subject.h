// The scenarios of subject_memory.c.
#pragma once

#include "rig.h"

void transfer_every_way(const Rig *rig);
void map_with_nulls(const Rig *rig);
void allocate_every_way(const Rig *rig);
