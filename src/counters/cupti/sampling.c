// The hardware counters of NVIDIA's GPUs, from CUPTI's PM sampling. The GPU samples itself into a
// buffer, whatever process or API its work comes from, and each turn here empties that.
#include "base/range.h"
#include "counters/cupti/plan.h"
#include "cupti/loader.h"

#define LONGEST_SPAN_OF_IMAGE (5 * SECOND)
#define SPARE_SPAN (125 * MILLISECOND) // samples go on coming while the image is prepared

enum {
    HARDWARE_BUFFER_SIZE = 64 << 20,
    MOST_CYCLES_IN_NANOSECOND = 3,
};

typedef struct {
    const char *name;
    PmPlan plan;
    void *sampler;
    int64_t shortest_interval_ns; // between samples
    int64_t decoded_ns;           // when the GPU's buffer was last emptied
    PmBytes image;                // of a turn's decoded samples
    int64_t room;                 // in that, for samples
    bool has_sampled;
    bool is_running;
} SampledGpu;

typedef struct {
    bool was_tried;
    Array(SampledGpu) gpus;
} PmSampling;

// Turing and GA100 cannot trigger by time. Their clocks take about a nanosecond a cycle.
static bool set_interval(SampledGpu *gpu, int64_t period_ns, Error *error) {
    PM_PARAMETERS(setting, cuptiPmSamplingSetConfig, .sampler = gpu->sampler,
                  .image = gpu->plan.image, .buffer_size = HARDWARE_BUFFER_SIZE,
                  .interval = (uint64_t)period_ns, .trigger = PM_TRIGGER_BY_TIME);
    gpu->shortest_interval_ns = period_ns;
    if (PM_CALL(cuptiPmSamplingSetConfig, &setting, error)) {
        return true;
    }

    gpu->shortest_interval_ns /= MOST_CYCLES_IN_NANOSECOND;
    setting.trigger = PM_TRIGGER_BY_CYCLES;
    return PM_CALL(cuptiPmSamplingSetConfig, &setting, error);
}

static bool resize_image(SampledGpu *gpu, int64_t room, Error *error) {
    PM_PARAMETERS(measured, cuptiPmSamplingGetCounterDataSize, .sampler = gpu->sampler,
                  .metrics = pm_plan_names(&gpu->plan), .samples = (uint32_t)room);
    if (!PM_CALL(cuptiPmSamplingGetCounterDataSize, &measured, error)) {
        return false;
    }

    free(gpu->image.bytes);
    gpu->image = (PmBytes){allocate(measured.size, 1), measured.size};
    gpu->room = room;
    return true;
}

// CUPTI drops the samples that it finds no room for, and takes time to clear room that goes unused.
// So the image is fitted to the samples of that span.
static bool prepare_image(SampledGpu *gpu, int64_t span_ns, Error *error) {
    span_ns = smaller(span_ns, LONGEST_SPAN_OF_IMAGE) + SPARE_SPAN;
    int64_t needed = span_ns / gpu->shortest_interval_ns + 2;
    bool fits = gpu->room >= needed && gpu->room <= 2 * needed;
    return (fits || resize_image(gpu, needed + needed / 16, error)) &&
           PM_DO(cuptiPmSamplingCounterDataImageInitialize, error, .sampler = gpu->sampler,
                 .image = {gpu->image.size, gpu->image.bytes});
}

static bool start_gpu(Meter *meter, SampledGpu *gpu, int device, Error *error) {
    char name[96] = "";
    cupti.cuDeviceGetName(name, sizeof name - 1, device);
    gpu->name = meter_text(meter, "%s #%d", name, device);

    PM_PARAMETERS(enabled, cuptiPmSamplingEnable, .device = (size_t)device);
    if (!pm_plan_make(&gpu->plan, meter, (size_t)device, error) ||
        !PM_CALL(cuptiPmSamplingEnable, &enabled, error)) {
        return false;
    }
    gpu->sampler = enabled.sampler;
    gpu->decoded_ns = clock_now();
    return set_interval(gpu, counter_period(meter->options), error) &&
           prepare_image(gpu, meter_turn_period(meter), error) &&
           PM_DO(cuptiPmSamplingStart, error, .sampler = gpu->sampler);
}

static void start(Meter *meter) {
    PmSampling *sampling = meter->state;
    Error error = {0};
    if (!pm_load(&error)) {
        meter_complain(meter, &error);
        return;
    }

    for (int device = 0; device < pm_library.device_count; device++) {
        SampledGpu gpu = {0};
        gpu.is_running = start_gpu(meter, &gpu, device, &error);
        if (!gpu.is_running) {
            meter_complain(meter, &error);
        }
        array_add(&sampling->gpus, gpu);
    }
}

static bool follow(Meter *meter, const Subjects *subjects) {
    (void)subjects;
    PmSampling *sampling = meter->state;
    if (!sampling->was_tried) {
        sampling->was_tried = true;
        start(meter);
    }
    return sampling->gpus.count;
}

// CUPTI's times are on a clock of its own choosing, which is so far ahead of the host's.
static int64_t lead_of_cupti(void) {
    uint64_t theirs = 0;
    int64_t before_ns = clock_now();
    pm_library.cuptiGetTimestamp(&theirs);
    return (int64_t)theirs - (before_ns + clock_now()) / 2;
}

static bool add_sample(Meter *meter, SampledGpu *gpu, size_t index, int64_t lead_ns, Error *error) {
    PmPlan *plan = &gpu->plan;
    double values[PM_MOST_METRICS];
    PM_PARAMETERS(times, cuptiPmSamplingCounterDataGetSampleInfo, .sampler = gpu->sampler,
                  .image = gpu->image, .sample = index);
    if (!PM_CALL(cuptiPmSamplingCounterDataGetSampleInfo, &times, error) ||
        !PM_DO(cuptiProfilerHostEvaluateToGpuValues, error, .host = plan->host, .image = gpu->image,
               .sample = index, .metrics = pm_plan_names(plan), .values = values)) {
        return false;
    }

    // The very first sample claims to start before the counting did.
    int64_t start_ns = (int64_t)times.start - lead_ns;
    int64_t duration_ns = (int64_t)(times.end - times.start);
    bool is_sound = gpu->has_sampled && duration_ns > 0;
    gpu->has_sampled = true;

    for (size_t metric = 0; is_sound && metric < plan->count; metric++) {
        const PmCounter *counter = &plan->counters[metric];
        double value = pm_plan_correct(plan, counter, values[metric]);
        double scale = counter->is_total ? (double)SECOND / (double)duration_ns : 1;
        meter_add(meter, (Sample){.gpu = gpu->name,
                                  .name = counter->name,
                                  .unit = counter->unit,
                                  .time_ns = start_ns,
                                  .duration_ns = duration_ns,
                                  .value = value * scale});
    }
    return true;
}

static bool take_image(Meter *meter, SampledGpu *gpu, Error *error) {
    PM_PARAMETERS(counts, cuptiPmSamplingGetCounterDataInfo, .image = gpu->image);
    bool works = PM_CALL(cuptiPmSamplingGetCounterDataInfo, &counts, error);

    int64_t lead_ns = lead_of_cupti();
    for (size_t index = 0; works && index < counts.completed; index++) {
        works = add_sample(meter, gpu, index, lead_ns, error);
    }
    return works;
}

static bool decode(Meter *meter, SampledGpu *gpu, Error *error) {
    int64_t now_ns = clock_now();
    if (!prepare_image(gpu, larger(now_ns - gpu->decoded_ns, meter_turn_period(meter)), error)) {
        return false;
    }

    gpu->decoded_ns = now_ns;
    PM_PARAMETERS(decoded, cuptiPmSamplingDecodeData, .sampler = gpu->sampler, .image = gpu->image);
    if (!PM_CALL(cuptiPmSamplingDecodeData, &decoded, error)) {
        return false;
    }

    if (decoded.overflow || decoded.stop_reason == PM_IMAGE_IS_FULL) {
        error_set_cause(error, "the GPU's samples came faster than they could be read.");
        error_set_cure(error, "Choose a lower --counter-rate.");
        meter_complain(meter, error);
    }
    return !decoded.overflow && take_image(meter, gpu, error);
}

static void halt(SampledGpu *gpu) {
    PM_DO(cuptiPmSamplingStop, &(Error){0}, .sampler = gpu->sampler);
    gpu->is_running = false;
}

static void sample(Meter *meter, int64_t now_ns) {
    (void)now_ns;
    PmSampling *sampling = meter->state;
    array_each (gpu, &sampling->gpus) {
        Error error;
        if (gpu->is_running && !decode(meter, gpu, &error)) {
            meter_complain(meter, &error);
            halt(gpu);
        }
    }
}

static void stop(Meter *meter) {
    PmSampling *sampling = meter->state;
    array_each (gpu, &sampling->gpus) {
        if (gpu->is_running) {
            halt(gpu);
            decode(meter, gpu, &(Error){0});
        }
        if (gpu->sampler) {
            PM_DO(cuptiPmSamplingDisable, &(Error){0}, .sampler = gpu->sampler);
        }
        pm_plan_free(&gpu->plan);
        free(gpu->image.bytes);
    }
    array_free(&sampling->gpus);
}

const Source cupti_source = {
    .id = SOURCE_CUPTI,
    .title = "CUPTI PM sampling",
    .state_size = sizeof(PmSampling),
    .shortest_period_ns = 100 * MILLISECOND,
    .idle_period_ns = SECOND,
    .absence = {"the GPU gave no samples.", "PM sampling needs Turing or later."},
    .follow = follow,
    .sample = sample,
    .close = stop,
};
