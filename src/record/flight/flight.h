// The flight recorder: a companion that holds the recent past in bounded memory, and saves it to
// numbered files when it is asked to, when a frame is slow, or when the program crashes.
#pragma once

#include "record/companion.h"

typedef struct {
    int64_t keep_ns;     // 0 for no flight recorder
    int64_t after_ns;    // how much of what follows is saved too
    int64_t trigger_ns;  // a longer frame saves; 0 for none
    int64_t arm_ns;      // from the first frame, until when none does
    int64_t cooldown_ns; // and from each save
    int64_t most_triggers;
} FlightOptions;

typedef struct Flight Flight;

// Its settings are FlightOptions.
extern const Companion flight_companion;

// Saves once `after_ns` has passed. While one save is waiting, this adds no other.
void flight_save_soon(Flight *flight, const char *cause);
