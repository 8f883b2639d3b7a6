// Finds the same exchanges in the traces of two ranks.
#pragma once

#include "analysis/statistics.h"
#include "model/model.h"

// For each one that both have, its end in `reference` less its end in `model`. None unless the two
// are of different ranks. The caller frees them.
Durations collective_offsets(Model *reference, Model *model);
