// One request that has passed the guard, and the answer to it.
#pragma once

#include "analysis/timeline/zoom.h"

#include <stdio.h>

// What is being served. One thread at a time.
typedef struct {
    const char *token;
    Zoom zoom;
} Site;

typedef struct {
    Site *site;
    Arguments arguments; // those of the address, but for the token
    FILE *body;
    const char *content_type; // JSON unless a route says otherwise
    Error error;              // sent instead of the body if the route fails
} Exchange;
