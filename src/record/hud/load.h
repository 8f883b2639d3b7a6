// How busy a process keeps the GPU and the thread that ends its frames, by the rules of
// analysis/bound.h. Bounded in size; zero is new. For the recorder's thread.
//
// GPU times come late and out of order, so spans wait here until a stretch of time is settled.
#pragma once

#include "analysis/bound.h"
#include "hud/figures.h"

typedef struct {
    Activity activity;
    int64_t gpu_end_ns; // of the latest work that is known
    int64_t settled_ns;

    int64_t length_ns; // settled since the last summary
    FrameBudget total;
} Load;

void load_add_work(Load *load, const EventRow *submit);
void load_add_blocking_call(Load *load, const CallRow *call);

// Accounts for the time up to that moment, and plots it in columns of that length.
void load_settle(Load *load, int64_t until_ns, int64_t column_ns, Figures *figures);

// Needs the figures' frame time.
void load_summarise(Load *load, Figures *figures);

// Leaves what has been settled so far out of the next summary.
void load_restart(Load *load);

void load_free(Load *load);
