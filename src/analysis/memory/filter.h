// Which objects the user wants to see.
#pragma once

#include "analysis/memory/lives.h"

// clang-format off
#define FILTER_OPTIONS                                                                          \
    {.name = "name", .value = "TEXT", .help = "only names that hold this, in any case"},        \
    {.name = "kind", .value = "KIND", .help = "only this kind, such as buffer or image"},       \
    {.name = "min-size", .value = "SIZE", .help = "only this size or more, such as 64K"},       \
    {.name = "max-size", .value = "SIZE", .help = "only this size or less"},                    \
    {.name = "stack", .value = "ID", .help = "only what was made from this call stack"},        \
    {.name = "implicit", .value = IMPLICIT_CHOICES, .help = "what the runtime made; shown by default"}
// clang-format on

#define IMPLICIT_CHOICES "show|hide|only"

typedef struct {
    const Origins *origins;
    const char *name;
    const char *kind;
    Range sizes;
    int64_t stack; // MISSING for any
    int implicit;  // a place in IMPLICIT_CHOICES
} Filter;

bool filter_read(Filter *filter, const Scope *scope);
bool filter_passes(const Filter *filter, const Life *life);
