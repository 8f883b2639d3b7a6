#include "counters/cupti/plan.h"

#include <math.h>

#define OF_PEAK ".avg.pct_of_peak_sustained_elapsed"
#define HALF_AND_NOISE 60

// The most telling come first. Chips differ in what they call a metric and in what fits together,
// so each has its spellings to try in turn.
static const struct {
    PmCounter counter;
    const char *spellings[3];
} usual[] = {
    {{"sm_active", "%", false}, {"sm__cycles_active" OF_PEAK}},
    {{"dram_read", "bytes/s", true}, {"dram__bytes_read.sum", "dram__bytes_op_read.sum"}},
    {{"dram_write", "bytes/s", true}, {"dram__bytes_write.sum", "dram__bytes_op_write.sum"}},
    {{"sm_occupancy", "%", false}, {"sm__warps_active_realtime" OF_PEAK}},
    {{"tensor_active", "%", false},
     {"sm__pipe_tensor_cycles_active_realtime" OF_PEAK, "sm__pipe_tensor_cycles_active" OF_PEAK}},
    {{"l2_hit_rate", "%", false},
     {"lts__average_t_sector_hit_rate_realtime.pct",
      "LTS.TriageCompute.lts__average_t_sector_hit_rate_realtime.pct"}},
    {{"l1_hit_rate", "%", false}, {"l1tex__t_sector_hit_rate.pct"}},
    {{"sm_issue", "%", false},
     {"sm__inst_executed_realtime" OF_PEAK,
      "TPC.TriageCompute.sm__inst_executed_realtime" OF_PEAK}},
};

static bool identify(PmPlan *plan, size_t device, Error *error) {
    PM_PARAMETERS(name, cuptiDeviceGetChipName, .device = device);
    PM_PARAMETERS(asked, cuptiPmSamplingGetCounterAvailability, .device = device);
    if (!PM_CALL(cuptiDeviceGetChipName, &name, error) ||
        !PM_CALL(cuptiPmSamplingGetCounterAvailability, &asked, error)) {
        return false;
    }

    asked.image.bytes = allocate(asked.image.size, 1);
    plan->chip = name.chip;
    plan->available = asked.image;
    return PM_CALL(cuptiPmSamplingGetCounterAvailability, &asked, error);
}

static void discard_configuration(PmPlan *plan) {
    if (plan->host) {
        PM_DO(cuptiProfilerHostDeinitialize, &(Error){0}, .host = plan->host);
    }
    free(plan->image.bytes);
    plan->host = NULL;
    plan->image = (PmSizedBytes){0};
}

// A metric cannot be taken out of a configuration, so each attempt makes a new one.
static bool configure(PmPlan *plan, Error *error) {
    discard_configuration(plan);
    PM_PARAMETERS(made, cuptiProfilerHostInitialize, .type = PM_PROFILER_TYPE, .chip = plan->chip,
                  .available = plan->available.bytes);
    if (!PM_CALL(cuptiProfilerHostInitialize, &made, error)) {
        return false;
    }
    plan->host = made.host;

    PM_PARAMETERS(measured, cuptiProfilerHostGetConfigImageSize, .host = plan->host);
    if (!PM_DO(cuptiProfilerHostConfigAddMetrics, error, .host = plan->host,
               .metrics = pm_plan_names(plan)) ||
        !PM_CALL(cuptiProfilerHostGetConfigImageSize, &measured, error)) {
        return false;
    }

    plan->image = (PmSizedBytes){measured.size, allocate(measured.size, 1)};
    PM_PARAMETERS(counted, cuptiProfilerHostGetNumOfPasses, .image = plan->image);
    return PM_DO(cuptiProfilerHostGetConfigImage, error, .host = plan->host,
                 .image = plan->image) &&
           PM_CALL(cuptiProfilerHostGetNumOfPasses, &counted, error) &&
           (counted.passes == 1 || fail(error, "the metrics need more than one pass."));
}

static bool try_metric(PmPlan *plan, PmCounter counter, const char *metric) {
    if (plan->count == PM_MOST_METRICS) {
        return false;
    }

    plan->counters[plan->count] = counter;
    plan->metrics[plan->count++] = metric;
    bool fits = configure(plan, &(Error){0});
    plan->count -= !fits;
    return fits;
}

static void complain_of(const PmPlan *plan, Meter *meter, const char *name) {
    Error error;
    error_set_cause(&error, "the %s chip lacks %s, or cannot count it beside the others.",
                    plan->chip, name);
    error_set_cure(&error, "Choose fewer, as in --counters cupti:l1_hit_rate");
    meter_complain(meter, &error);
}

static void add_usual(PmPlan *plan, Meter *meter, size_t index) {
    for (const char *const *spelling = usual[index].spellings; *spelling; spelling++) {
        if (try_metric(plan, usual[index].counter, *spelling)) {
            return;
        }
    }
    complain_of(plan, meter, usual[index].counter.name);
}

// CUPTI's names end with how a metric is summed up, which tells its unit.
static PmCounter counter_for_metric(const char *metric) {
    const char *ending = strrchr(metric, '.');
    if (ending && strcmp(ending, ".sum") == 0) {
        return (PmCounter){metric, strstr(metric, "bytes") ? "bytes/s" : "/s", true};
    }
    return (PmCounter){metric, strstr(metric, ".pct") ? "%" : NULL, false};
}

static void add_pick(PmPlan *plan, Meter *meter, const char *name) {
    for (size_t index = 0; index < COUNT_OF(usual); index++) {
        if (strcmp(usual[index].counter.name, name) == 0) {
            add_usual(plan, meter, index);
            return;
        }
    }
    if (!try_metric(plan, counter_for_metric(name), name)) {
        complain_of(plan, meter, name);
    }
}

bool pm_plan_make(PmPlan *plan, Meter *meter, size_t device, Error *error) {
    *plan = (PmPlan){0};
    if (!identify(plan, device, error)) {
        return false;
    }

    const char *picks = meter->options->picks[SOURCE_CUPTI];
    for (size_t index = 0; !picks && index < COUNT_OF(usual); index++) {
        add_usual(plan, meter, index);
    }
    while (picks && *picks) {
        size_t length = strcspn(picks, ",");
        add_pick(plan, meter, meter_text(meter, "%.*s", (int)length, picks));
        picks += length + (picks[length] == ',');
    }

    *error = (Error){0};
    return plan->count ? configure(plan, error) : fail(error, "no metric is left to sample.");
}

// On a GH100, CUPTI 13 gives an L2 that always hits 50%. Any more shows that this has been mended.
double pm_plan_correct(PmPlan *plan, const PmCounter *counter, double value) {
    if (strcmp(counter->name, "l2_hit_rate") != 0 || strcmp(plan->chip, "GH100") != 0) {
        return value;
    }
    plan->counts_all_l2_hits |= value > HALF_AND_NOISE;
    return plan->counts_all_l2_hits ? value : fmin(2 * value, 100);
}

void pm_plan_free(PmPlan *plan) {
    discard_configuration(plan);
    free(plan->available.bytes);
}
