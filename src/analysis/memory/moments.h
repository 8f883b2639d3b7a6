// How much is alive at a series of moments. The results live in the report's arena.
#pragma once

#include "analysis/memory/levels.h"
#include "analysis/memory/scope.h"

// In rising order.
typedef struct {
    int64_t *times;
    size_t count;
} Moments;

// Of one heap, or of all for 0.
const Level *sample_allocations(const Scope *scope, Id heap, Moments moments);

// Of one kind, or for 0 of all, where parts and containers add no bytes of their own.
const Level *sample_resources(const Scope *scope, Text kind, Moments moments);
