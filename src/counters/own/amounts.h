// Counters of how much work a process gave: draws, and pipeline statistics. For the recorder's
// thread. Zero is empty.
#pragma once

#include "counters/own/device.h"

// A sum over some frames or events.
typedef struct {
    Id owner;  // a process for draws, and a device for a statistic
    Text name; // of the statistic
    Id process;
    Id frame;
    Span span;
    int64_t sum;
    int64_t frame_count;
    bool has_grown; // since the last occasion
} Amount;

typedef struct {
    Array(Amount) draws;
    Array(Amount) statistics;
    Array(StatisticRow) waiting; // for their event, which comes right after them
} Amounts;

void amounts_see_frame(Amounts *amounts, const FrameRow *frame);
void amounts_see_statistic(Amounts *amounts, const StatisticRow *statistic);

// For the event that `waiting` is about.
void amounts_see_event(Amounts *amounts, const EventRow *event, const DeviceTally *device);

// Writes all sums that are complete, or else all.
void amounts_write(Amounts *amounts, const Occasion *occasion, bool is_last);

void amounts_free(Amounts *amounts);
