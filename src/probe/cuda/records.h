// Turns CUPTI's activity records into rows. For the worker alone.
#pragma once

#include "cupti/abi.h"

// A record begins with its kind. Those of kinds that were not asked for are skipped.
void publish_activity(const ActivityKind *record);
