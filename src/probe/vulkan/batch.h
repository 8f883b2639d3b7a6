// Has the queries of one batch reset before it runs and their results saved afterwards: by the host
// where that is safe, and else by command buffers of ours around the program's, which its own fence
// and semaphores then cover.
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

// The epilogue of a submission that trails. Null on failure.
VkCommandBuffer batch_record_trailing(Submission *submission);
