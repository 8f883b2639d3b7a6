// The probe's half of the handshake that wire/channel.h describes. For stream.c.
#pragma once

#include "wire/channel.h"

// A channel that the recorder has accepted, or NULL. Leaves no descriptor open.
Channel *connect_to_recorder(size_t *mapping_size);
