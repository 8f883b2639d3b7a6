// Surrounds the command buffers of one batch with ours, which reset their queries beforehand and
// copy the results out afterwards. The program's own fence and semaphores then cover both.
#pragma once

#include "probe/vulkan/submission.h"

typedef struct {
    VkCommandBuffer handle;
    uint32_t original; // the place in the program's list of this buffer, or of the one it serves
} Step;

typedef struct {
    Step *items; // in the submission's arena; NULL if the batch is to go as it is
    uint32_t count;
} Steps;

// Adds the batch to the submission, and returns what to submit in its place. Handles lie `stride`
// bytes apart, and `batches` must have room for one more. Without `may_insert`, nothing of ours can
// go into the batch.
Steps batch_add(Submission *submission, const VkCommandBuffer *handles, size_t stride,
                uint32_t count, bool may_insert);
