// Runs frames at a steady rate, and prints the CPU time that they took.
#pragma once

#include <stdint.h>

enum {
    LOAD_WIDTH = 400,
    LOAD_HEIGHT = 300
};

typedef struct {
    double thread_ns;  // in a frame, on the thread that presents
    double process_ns; // on all of the program's, the driver's among them
    double parent_ns;  // the recorder's, if there is one
} FrameCost;

FrameCost pace_frames(void (*frame)(void), int rate);

// As JSON, with the count of the window's pixels that are not white.
void print_cost(FrameCost cost, const uint32_t *pixels);
