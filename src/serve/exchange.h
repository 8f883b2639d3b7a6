// One request that has passed the guard, and the answer to it.
#pragma once

#include "serve/site.h"

#include <stdio.h>

typedef struct {
    const char *token;
    Site *site;
    Model *model;        // this request's alone, until it is answered
    Arguments arguments; // those of the address, but for the token and the run
    FILE *body;
    const char *content_type; // JSON unless a route says otherwise
    Error error;              // sent instead of the body if the route fails
} Exchange;
