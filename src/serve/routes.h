// Every address that the server answers. None of them names a file.
#pragma once

#include "serve/exchange.h"

typedef struct {
    const char *method;
    const char *path;
    bool (*send)(Exchange *exchange);
} Route;

// NULL if there is none.
const Route *find_route(const char *method, const char *path);
