// A CUDA program on the mocks that does what its input says, a line at a time:
//
//     load FILE
//     launch KERNEL THREADS REGISTERS SHARED_BYTES CARVE_OUT     a carve-out of -1 is none
//     sample FUNCTION OFFSET STALL COUNT
//     drop COUNT
//     frame                                                      ends one
//     destroy                                                    the context
#include "mock_sampling.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *word(void) {
    return strtok(NULL, " \n");
}

static int32_t number(void) {
    return (int32_t)strtol(word(), NULL, 10);
}

// The driver's copy is gone once it is loaded.
static void load(void) {
    static char cubin[1 << 20];
    FILE *file = fopen(word(), "rb");
    mock_load_module(cubin, fread(cubin, 1, sizeof cubin, file));
    memset(cubin, 0, sizeof cubin);
    fclose(file);
}

static void launch(const char *name) {
    MockCall call = mock_enter("cuLaunchKernel", NULL);
    mock_exit(&call, 0);

    KernelRecord record = {
        .kind = mock_is_enabled(ACTIVITY_KERNEL) ? ACTIVITY_KERNEL : ACTIVITY_SERIAL_KERNEL,
        .name = name,
        .correlation = call.data.correlation,
        .start = mock_time(),
        .place = {.context = MOCK_CONTEXT},
        .grid = {1, 1, 1},
        .block = {number(), 1, 1},
    };
    record.end = record.start + 1000;
    record.registers = (uint16_t)number();
    record.dynamic_shared = number();

    int32_t carve_out = number();
    record.has_carve_out = carve_out >= 0;
    record.carve_out_percent = (uint8_t)carve_out;
    mock_report(&record, sizeof record);
}

static void sample(const char *function) {
    int32_t offset = number();
    int32_t stall = number();
    mock_sample(function, (uint64_t)offset, (MockStall)stall, (uint32_t)number());
}

static void end_frame(void) {
    ((int (*)(const char *))mock_nvtx(MODULE_CORE, CORE_PUSH_TEXT))("frame");
    ((int (*)(void))mock_nvtx(MODULE_CORE, CORE_POP))();
}

int main(void) {
    static char script[1 << 20]; // names in it outlive main(), as CUPTI's do
    if (cuInit(0) != 0 || fread(script, 1, sizeof script - 1, stdin) == 0) {
        return EXIT_FAILURE;
    }

    for (const char *verb = strtok(script, " \n"); verb; verb = word()) {
        if (strcmp(verb, "load") == 0) {
            load();
        } else if (strcmp(verb, "launch") == 0) {
            launch(word());
        } else if (strcmp(verb, "sample") == 0) {
            sample(word());
        } else if (strcmp(verb, "drop") == 0) {
            mock_drop_samples((uint64_t)number());
        } else if (strcmp(verb, "frame") == 0) {
            end_frame();
        } else {
            mock_destroy_context();
        }
    }
    return EXIT_SUCCESS;
}
