// Which of a selection's events a list is about, from --kind, --search and their like.
#pragma once

#include "analysis/selection.h"

// clang-format off
#define SIEVE_OPTIONS                                                                            \
    {.name = "kind", .value = "KINDS", .help = "only these kinds, such as draw,dispatch"},        \
    {.name = "search", .value = "TEXT", .help = "only with this in a name, label or pipeline"},   \
    {.name = "queue", .value = "ID", .help = "only on this queue"},                               \
    {.name = "pipeline", .value = "ID", .help = "only with this pipeline"},                       \
    {.name = "target", .value = "ID", .help = "only passes that have this resource attached"},    \
    {.name = "call", .value = "ID", .help = "only what this call submitted"},                     \
    {.name = "parent", .value = "ID", .help = "only directly inside this event"}
// clang-format on

// Zero lets all through, in each member.
typedef struct {
    const Selection *selection;
    uint32_t kinds;
    Id queue;
    Id pipeline;
    Id target;
    Id call;
    Id parent;
    const char *search;
    bool timed_only;
    Map split_frames; // frame_key()s whose passes give way to their draws

    Map target_states;
    struct SearchVerdict *text_verdicts; // of the search
    struct SearchVerdict *pipeline_verdicts;
} Sieve;

// sieve_free() is due even after a failure.
bool sieve_make(Sieve *sieve, const Question *question, const Selection *selection);
void sieve_free(Sieve *sieve);

// Reads --kind as the argument_*() functions read theirs.
bool argument_kinds(const Question *question, uint32_t *kinds);

// A scan whose rows must still pass the test below. `columns` is added to, with what that needs.
Scan sieve_scan(const Sieve *sieve, uint64_t columns);
bool sieve_passes(Sieve *sieve, const EventRow *event);
