// Finds the submissions that have finished, and has their events published. Only destruction
// and exit wait for the GPU. Safe from any thread.
#pragma once

#include "probe/vulkan/submission.h"

// Polls every queue; true if any submission was pending. When `exiting`, what has not finished is
// published as untimed.
bool collect_on_worker(Device *device, bool exiting);

// Reuses a published submission if the queue has no spare, and the worker is not at it.
void collect_spare(Queue *queue);

// For vkDestroyDevice: leaves no submission pending.
void collect_everything(Device *device);

// For vkDestroySwapchainKHR: waits, briefly, for our copies of presented images.
void await_presented_copies(Device *device);

// What a wait of the program's has just shown to be over.
typedef struct {
    int64_t began_ns; // later submissions prove nothing, though they may reuse a fence
    const Queue *idle_queue;
    bool device_is_idle;
    const VkFence *fences;
    uint32_t fence_count;
} Finished;

// Publishes small finished submissions at once, on the program's thread. A program that is killed
// right after a wait then loses none of the work that it waited for.
void collect_after_wait(Device *device, const Finished *finished);

// Reads the results of a recording's earlier runs, which the host is about to reset. It is not for
// simultaneous use, so they are over.
void collect_host_results(Device *device, const Recording *recording);
