#include "mock_sampling.h"

#include "base/memory.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define AS_DECLARATION(name, parameters) int name parameters;
SAMPLING_FUNCTIONS(AS_DECLARATION)

enum {
    INVALID_OPERATION = 7,
    AT_ONCE = 3, // places that one call hands over, however much room there is
};

static const struct {
    uint32_t index;
    const char *name;
} reasons[] = {
    {1, "smsp__pcsamp_sample_count"},
    {STALL_SELECTED, "smsp__pcsamp_warps_issue_stalled_selected"},
    {STALL_MEMORY, "smsp__pcsamp_warps_issue_stalled_long_scoreboard"},
    {10, "smsp__pcsamp_warps_issue_stalled_long_scoreboard_not_issued"},
};

static struct {
    SampledPlace place;
    StallCount stall;
} pending[1024];

static size_t pending_count;
static size_t taken_count;
static uint64_t dropped;
static uint64_t module;
static bool is_enabled;
static bool is_running;

static uint64_t checksum(const char *bytes, size_t size) {
    uint64_t sum = 1;
    for (size_t index = 0; index < size; index++) {
        sum = sum * 31 + (unsigned char)bytes[index];
    }
    return sum;
}

int cuptiPCSamplingEnable(OfContext *parameters) {
    const char *answer = getenv("MOCK_CUPTI_SAMPLING");
    int result = answer ? (int)strtol(answer, NULL, 10) : 0;
    is_enabled = result == 0 && parameters->context && !mock_is_enabled(ACTIVITY_KERNEL);
    return is_enabled || result ? result : INVALID_OPERATION;
}

int cuptiPCSamplingDisable(OfContext *parameters) {
    assert(is_enabled && !is_running && parameters->size == sizeof *parameters);
    is_enabled = false;
    return 0;
}

int cuptiPCSamplingStart(OfContext *parameters) {
    assert(is_enabled && !is_running && parameters->context);
    is_running = true;
    return 0;
}

int cuptiPCSamplingStop(OfContext *parameters) {
    assert(is_running && parameters->context);
    is_running = false;
    return 0;
}

int cuptiPCSamplingGetNumStallReasons(ReasonCountParameters *parameters) {
    *parameters->count = is_enabled ? COUNT_OF(reasons) : 0;
    return 0;
}

int cuptiPCSamplingGetStallReasons(ReasonsParameters *parameters) {
    for (size_t index = 0; index < parameters->count; index++) {
        parameters->indices[index] = reasons[index].index;
        snprintf(parameters->names[index], STALL_NAME_SIZE, "%s", reasons[index].name);
    }
    return 0;
}

// Collecting the totals too would count each sample again.
int cuptiPCSamplingSetConfigurationAttribute(SettingsParameters *parameters) {
    for (size_t index = 0; index < parameters->count; index++) {
        const SamplingSetting *setting = &parameters->settings[index];
        assert(setting->kind != SETTING_STALL_REASONS || setting->reasons.count == 2);
    }
    return 0;
}

int cuptiPCSamplingGetData(DataParameters *parameters) {
    SampleBuffer *buffer = parameters->buffer;
    assert(is_enabled);

    for (buffer->count = 0; buffer->count < AT_ONCE && taken_count < pending_count; taken_count++) {
        SampledPlace *place = &buffer->places[buffer->count++];
        StallCount *stalls = place->stalls;
        *place = pending[taken_count].place;
        place->stalls = stalls;
        *stalls = pending[taken_count].stall;
    }
    buffer->remaining = pending_count - taken_count;
    buffer->dropped = dropped;
    dropped = 0;
    return 0;
}

int cuptiGetCubinCrc(ChecksumParameters *parameters) {
    parameters->checksum = checksum(parameters->cubin, parameters->cubin_size);
    return 0;
}

int cuptiGetSassToSourceCorrelation(SourceParameters *parameters) {
    parameters->line = (uint32_t)(parameters->offset / 16 + 1);
    parameters->file = strdup("kernel.cu");
    parameters->folder = getcwd(NULL, 0);
    return 0;
}

void mock_load_module(const char *cubin, size_t size) {
    module = checksum(cubin, size);
    mock_change_resource(RESOURCE_MODULE_LOADED,
                         &(ModuleChange){.module = &(LoadedModule){.size = size, .cubin = cubin}});
}

void mock_sample(const char *function, uint64_t offset, MockStall stall, uint32_t count) {
    if (is_running && pending_count < COUNT_OF(pending)) {
        pending[pending_count].place = (SampledPlace){
            .module = module, .offset = offset, .function = function, .stall_count = 1};
        pending[pending_count++].stall = (StallCount){stall, count};
    }
}

void mock_drop_samples(uint64_t count) {
    dropped += is_running ? count : 0;
}
