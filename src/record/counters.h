// Takes counters beside a recording, and writes them to its `counter` table.
#pragma once

#include "counters/options.h"
#include "record/companion.h"

// Its settings are a CounterOptions.
extern const Companion counters_companion;
