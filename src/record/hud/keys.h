// Turns the HUD's keys into requests.
#pragma once

#include "record/companion.h"

// Its settings are a Chord for each HudKey.
extern const Companion keys_companion;
