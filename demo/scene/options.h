// The demo's command line.
#pragma once

#include "base/error.h"
#include "scene/passes.h"

enum {
    HITCH_MILLISECONDS = 250,
    LEAK_KIB = 64
};

typedef struct {
    bool help;
    int64_t frames;
    VkExtent2D size;
    const char *picture; // where the last frame goes, or NULL
    Effort effort;
    bool leaks;
    int64_t hitch; // a frame's number, or -1
} DemoOptions;

bool options_parse(int count, char **words, DemoOptions *options, Error *error);
void options_print_help(void);
