// The recorder's end of the control socket.
#pragma once

#include "record/companion.h"

// Takes no settings.
extern const Companion listener_companion;
