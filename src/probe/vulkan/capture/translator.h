// A shader binding table holds the handles of one pipeline, so a ray tracing twin runs on copies
// of the program's tables. A pipeline of ours makes them on the GPU, just before each trace. That
// it is a ray tracing pipeline too keeps it clear of the program's compute state.
// Safe from any thread.
#pragma once

#include "probe/vulkan/own_memory.h"

#include <pthread.h>

enum {
    GROUP_HANDLE_SIZE = 32, // on every device
    TABLE_ALIGNMENT = 64    // the most that a device may ask for
};

typedef struct {
    pthread_mutex_t lock; // also for the pairs of each twin
    VkPipelineLayout layout;
    VkPipeline pipeline;
    char handle[GROUP_HANDLE_SIZE];
} Translator;

// What translate.rgen needs to know of a pipeline. Zero has not been needed yet.
typedef struct {
    uint32_t count;
    OwnBuffer buffer;
} GroupPairs;

// Compiles our pipeline ahead of time, which spares the first measured frame.
void translator_start(Device *device);

// Makes what is missing of our pipeline and of the pairs. False if the driver cannot.
bool translator_prepare(Device *device, GroupPairs *pairs, VkPipeline original, VkPipeline twin);

void translator_free(Device *device);
