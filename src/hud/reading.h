// The HUD's figures as text. Any value is taken, and NAN is unknown. Safe from any thread.
#pragma once

#include "base/units.h"

#define UNKNOWN_READING "–"

// Frames a second, from the time of one.
Formatted format_frame_rate(double frame_ns);

// `unit` is a counter's. Those of time and of bytes are scaled to suit the value.
Formatted format_reading(double value, const char *unit);
