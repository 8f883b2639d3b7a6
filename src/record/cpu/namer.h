// A thread that turns the addresses in observations into functions, since a large program's debug
// information can take seconds to read. The functions here are for the recorder's thread.
#pragma once

#include "record/cpu/observation.h"

typedef struct Namer Namer;

Namer *namer_start(Handover *input, Handover *output);

// Waits until all of the input has been handed on.
void namer_stop(Namer *namer);

// Ends the life of every Function.
void namer_free(Namer *namer);
