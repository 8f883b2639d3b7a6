// What the files of this folder share. Each looks for one sort of trouble.
#pragma once

#include "analysis/bound.h"

// The sentences are literals, or in the inquiry's arena.
typedef struct {
    const char *kind; // part of the contract
    const char *title;
    const char *evidence;
    const char *advice;

    const char *cost; // in words
    int64_t cost_ns;  // over the whole selection; 0 if it is not known
    int64_t whole_ns; // what that is a share of
    int64_t cost_bytes;
    double weight; // for ranking, where it is more than that share

    const char *view; // where to look, and at what
    Id frame;
    Id event;
    Id call;
    Id pipeline;
    Id resource;
    Span span;
} Finding;

typedef struct {
    Model *model;
    Report *report;
    Arena *arena;
    const Selection *all;
    Selection steady;         // borrowed
    const Activity *activity; // of the steady frames
    Array(Finding) findings;
} Inquiry;

void look_at_pacing(Inquiry *inquiry);
void look_at_idling(Inquiry *inquiry);
void look_at_compiles(Inquiry *inquiry);
void look_at_stalls(Inquiry *inquiry);
void look_at_barriers(Inquiry *inquiry);
void look_at_targets(Inquiry *inquiry);
void look_at_memory(Inquiry *inquiry);

// It takes ordinary frames, and nearly all of their work timed.
bool can_judge_pacing(const Inquiry *inquiry);

// As in "1.20 ms a frame", or without frames "1.20 ms in all". For a sum over the steady frames.
const char *time_in_words(const Inquiry *inquiry, int64_t total_ns);
const char *count_in_words(const Inquiry *inquiry, int64_t count);
