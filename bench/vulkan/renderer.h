// A frame of tiny draws, each after a push constant. Each thread records its share of them as one
// pass in a command buffer of its own.
#pragma once

#include "gpu/pipelines.h"
#include "workload.h"

#include <pthread.h>

typedef struct Renderer Renderer;

typedef struct {
    Renderer *renderer;
    pthread_t thread; // unused for the first, which the caller records
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkQueryPool stamps;
    int64_t recording_ns;
} Share;

struct Renderer {
    const Gpu *gpu;
    Workload workload;
    Image target;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    pthread_barrier_t meeting;
    Share shares[MAX_THREADS];
};

// Between these two the caller records exactly `workload.frames` frames.
void renderer_start(Renderer *renderer, const Gpu *gpu, Workload workload);
void renderer_finish(Renderer *renderer);

// Returns the time from begin to end of the command buffers, summed over the threads.
int64_t record_frame(Renderer *renderer);

// Submits what was recorded last, and waits for it.
void run_frame(const Renderer *renderer);

// Due before the next frame is recorded.
void reset_frame(const Renderer *renderer);
