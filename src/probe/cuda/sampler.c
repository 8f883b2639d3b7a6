#include "probe/cuda/sampler.h"

#include "base/arena.h"
#include "base/memory.h"
#include "base/parse.h"
#include "cupti/loader.h"
#include "probe/core/facts.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/cuda/modules.h"

#include <stdlib.h>

#define STALL_PREFIX "smsp__pcsamp_warps_issue_stalled_"
#define DROPPED "PC samples that the GPU dropped"

enum {
    PLACES_AT_ONCE = 4096,
    SCRATCH_SIZE = 16 << 20,
    MOST_REASONS = 256,
};

struct Sampler {
    Arena arena;
    void *context;

    size_t reason_count;
    uint32_t reasons[MOST_REASONS]; // CUPTI's indices of those that are collected
    Text reason_names[MOST_REASONS];

    SampleBuffer held;  // CUPTI fills this one when it likes
    SampleBuffer taken; // and moves samples to this one when asked
};

#define OF_CONTEXT(Parameters, sampler) ((OfContext){sizeof(Parameters), NULL, (sampler)->context})

static Text reason_in_words(char *name) {
    for (char *next = name; (next = strchr(next, '_'));) {
        *next = ' ';
    }
    return intern_text(name);
}

// CUPTI also lists totals, and counts each stall again for the cycles in which nothing was issued.
static int choose_reasons(Sampler *sampler) {
    size_t count = 0;
    int result = cupti.cuptiPCSamplingGetNumStallReasons(
        &(ReasonCountParameters){OF_CONTEXT(ReasonCountParameters, sampler), &count});
    char *room = arena_try_allocate(&sampler->arena, (size_t)MOST_REASONS * STALL_NAME_SIZE);
    if (result != 0 || !room || count > MOST_REASONS) {
        return result ? result : RESULT_BUFFER_FULL;
    }

    uint32_t indices[MOST_REASONS];
    char *names[MOST_REASONS];
    for (size_t index = 0; index < count; index++) {
        names[index] = room + index * STALL_NAME_SIZE;
    }
    result = cupti.cuptiPCSamplingGetStallReasons(
        &(ReasonsParameters){OF_CONTEXT(ReasonsParameters, sampler), count, indices, names});

    for (size_t index = 0; result == 0 && index < count; index++) {
        if (starts_with(names[index], STALL_PREFIX) && !strstr(names[index], "_not_issued")) {
            sampler->reasons[sampler->reason_count] = indices[index];
            sampler->reason_names[sampler->reason_count++] =
                reason_in_words(names[index] + strlen(STALL_PREFIX));
        }
    }
    return result;
}

static bool make_buffer(Sampler *sampler, SampleBuffer *buffer) {
    size_t reasons = sampler->reason_count;
    SampledPlace *places = arena_try_allocate(&sampler->arena, PLACES_AT_ONCE * sizeof *places);
    StallCount *stalls =
        arena_try_allocate(&sampler->arena, PLACES_AT_ONCE * reasons * sizeof *stalls);

    for (size_t index = 0; places && stalls && index < PLACES_AT_ONCE; index++) {
        places[index] = (SampledPlace){.size = sizeof *places, .stalls = stalls + index * reasons};
    }
    *buffer = (SampleBuffer){.size = sizeof *buffer, .room = PLACES_AT_ONCE, .places = places};
    return places && stalls;
}

static int configure(Sampler *sampler) {
    if (!make_buffer(sampler, &sampler->held) || !make_buffer(sampler, &sampler->taken)) {
        return RESULT_BUFFER_FULL;
    }

    SamplingSetting settings[] = {
        {SETTING_STALL_REASONS, .reasons = {sampler->reason_count, sampler->reasons}},
        {SETTING_SCRATCH_SIZE, .size = SCRATCH_SIZE},
        {SETTING_BUFFER, .buffer = &sampler->held},
        {SETTING_START_AND_STOP, .number = true},
    };
    return cupti.cuptiPCSamplingSetConfigurationAttribute(&(SettingsParameters){
        OF_CONTEXT(SettingsParameters, sampler), COUNT_OF(settings), settings});
}

static int command(int (*function)(OfContext *), const Sampler *sampler) {
    OfContext parameters = OF_CONTEXT(OfContext, sampler);
    return function(&parameters);
}

int sampler_create(void *context, Sampler **made) {
    Sampler *sampler = calloc(1, sizeof *sampler);
    if (!sampler) {
        return RESULT_BUFFER_FULL;
    }

    sampler->context = context;
    int result = command(cupti.cuptiPCSamplingEnable, sampler);
    if (result != 0) {
        free(sampler);
        return result;
    }

    result = choose_reasons(sampler);
    result = result ? result : configure(sampler);
    if (result == 0) {
        *made = sampler;
    } else {
        sampler_destroy(sampler);
    }
    return result;
}

static void publish_place(const Sampler *sampler, const SampledPlace *place) {
    PcSampleRow row = cuda_module_locate(place);
    for (size_t stall = 0; stall < place->stall_count; stall++) {
        row.samples = place->stalls[stall].samples;
        for (size_t index = 0; row.samples && index < sampler->reason_count; index++) {
            if (sampler->reasons[index] == place->stalls[stall].reason) {
                row.reason = sampler->reason_names[index];
                publish(&row);
            }
        }
    }
}

static void publish_buffer(const Sampler *sampler, const SampleBuffer *buffer) {
    for (size_t index = 0; index < buffer->count; index++) {
        if (buffer->places[index].function) {
            publish_place(sampler, &buffer->places[index]);
        }
    }
    if (buffer->dropped) {
        publish_loss(DROPPED, (int64_t)buffer->dropped);
    }
}

void sampler_drain(Sampler *sampler) {
    SampleBuffer *taken = &sampler->taken;
    DataParameters parameters = {OF_CONTEXT(DataParameters, sampler), taken};
    do {
        taken->count = taken->remaining = taken->dropped = 0;
        if (cupti.cuptiPCSamplingGetData(&parameters) == RESULT_BUFFER_FULL) {
            publish_loss(DROPPED, MISSING);
        }
        publish_buffer(sampler, taken);
    } while (taken->count && (taken->remaining || sampler->held.count));
}

int sampler_start(Sampler *sampler) {
    return command(cupti.cuptiPCSamplingStart, sampler);
}

void sampler_stop(Sampler *sampler) {
    command(cupti.cuptiPCSamplingStop, sampler);
    sampler_drain(sampler);
}

void sampler_destroy(Sampler *sampler) {
    command(cupti.cuptiPCSamplingDisable, sampler);
    sampler->held.dropped = 0; // counted as they were drained
    publish_buffer(sampler, &sampler->held);
    arena_free(&sampler->arena);
    free(sampler);
}
