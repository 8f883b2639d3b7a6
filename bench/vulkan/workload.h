// What both programs measure, and how. They take workloads as arguments, and print their figures as
// lines of a key, a space and a value.
#pragma once

#include <stdint.h>

enum {
    MAX_THREADS = 16
};

typedef struct {
    uint32_t frames;
    uint32_t draws; // in a frame
    uint32_t threads;
    uint32_t turns;  // of the fragment shader's loop
    uint32_t stamps; // whether the program writes a timestamp after each draw
} Workload;

// From the fields in order, joined by commas. Anything else ends the program.
Workload workload_parse(const char *text);

// The median without the first quarter, in which caches fill and clocks rise. Reorders `times`.
double settled_median(int64_t *times, uint32_t count);

// Lavapipe allocates for every command. A heap that shrank after each frame, or fell into
// fragments, would cost more than the draws do.
void steady_heap(void);
