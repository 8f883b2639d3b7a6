// A process's costliest passes and dispatches. Fixed in size; zero is new. For the recorder's
// thread.
#pragma once

#include "hud/figures.h"
#include "record/recording.h"

enum {
    MAX_CONTENDERS = 128
};

typedef struct {
    Text name;
    Text label;
    int64_t open_ns; // in the latest frame, which may have more to come
    int64_t total_ns;
} Contender;

typedef struct {
    Id open_frame;
    int64_t frame_count; // whole ones since the last summary
    size_t count;
    Contender contenders[MAX_CONTENDERS];
} Podium;

// With no room left, a new name takes the place of the cheapest.
void podium_add(Podium *podium, const EventRow *event);

void podium_summarise(Podium *podium, const Recording *recording, Figures *figures);
