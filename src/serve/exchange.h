// One request that has passed the guard, and the answer to it.
#pragma once

#include "analysis/timeline/zoom.h"

#include <stdio.h>

typedef struct {
    const char *token;
    Zoom *zoom;          // this request's alone, until it is answered
    Arguments arguments; // those of the address, but for the token
    FILE *body;
    const char *content_type; // JSON unless a route says otherwise
    Error error;              // sent instead of the body if the route fails
} Exchange;
