// Which metrics a GPU is to sample: as many of those wanted as it can count in one pass.
#pragma once

#include "counters/cupti/library.h"
#include "counters/source.h"

enum {
    PM_MOST_METRICS = 32
};

typedef struct {
    const char *name;
    const char *unit;
    bool is_total; // the metric is an amount, and the counter its rate
} PmCounter;

typedef struct {
    const char *chip;
    PmSizedBytes available; // the counters that this GPU lets us have

    size_t count;
    const char *metrics[PM_MOST_METRICS]; // as CUPTI spells them
    PmCounter counters[PM_MOST_METRICS];
    void *host; // turns raw counts into metrics
    PmSizedBytes image;
    bool counts_all_l2_hits;
} PmPlan;

// Complains of each metric that it leaves out. pm_plan_free() is due even after a failure.
bool pm_plan_make(PmPlan *plan, Meter *meter, size_t device, Error *error);
void pm_plan_free(PmPlan *plan);

// The value of a sample, without the known faults of the chip.
double pm_plan_correct(PmPlan *plan, const PmCounter *counter, double value);

static inline PmNames pm_plan_names(PmPlan *plan) {
    return (PmNames){plan->metrics, plan->count};
}
