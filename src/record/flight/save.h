// Writes what the flight recorder holds as an ordinary trace, whose time starts with its stretch.
#pragma once

#include "record/flight/blobs.h"
#include "record/flight/past.h"
#include "record/flight/standing.h"
#include "record/flight/states.h"
#include "record/recording.h"

typedef struct {
    Past past;
    Standing standing;
    KeptStates states;
    KeptBlobs blobs;
} FlightMemory;

typedef struct {
    int64_t start_ns;
    int64_t end_ns;
    const char *cause; // as in "frame 412 took 51.0 ms"
} Stretch;

// Weeds `memory` up to the stretch's start. Returns the errno of a failed write, or 0.
int flight_write(FlightMemory *memory, const Recording *recording, Stretch stretch, int descriptor);
