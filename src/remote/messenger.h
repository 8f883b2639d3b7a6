// A companion by which a relay's recorder tells the relay that it has started, and its news.
#pragma once

#include "record/companion.h"

typedef struct {
    // Takes packets. The first is the control socket's path, once the trace has its beginning and
    // the program runs. Each further one is a sentence.
    int socket;
} MessengerSettings;

extern const Companion messenger_companion;
