// One page of a sorted list of events, found without holding the list.
#pragma once

#include "analysis/events/sieve.h"

typedef Array(EventRow) Events;

// Untimed events come last in both, and equals go by id.
typedef enum {
    EARLIEST_FIRST,
    LONGEST_FIRST
} EventOrder;

typedef struct {
    EventOrder order;
    size_t first;  // a place in the whole list, from 0
    size_t beyond; // the place after the page's last
} Page;

// The page that --offset and --limit ask for, of `usual` rows by default.
Page page_asked(const Question *question, EventOrder order, int64_t usual);

// The caller frees the events. `total` is set to the length of the whole list.
Events read_page(Sieve *sieve, Page page, size_t *total);

size_t count_events(Sieve *sieve);
