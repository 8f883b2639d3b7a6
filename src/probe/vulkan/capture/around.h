// What captures need of the command buffers that we put around the program's.
#pragma once

#include "probe/vulkan/submission.h"

// A stretch of a batch that has such command buffers to itself.
typedef struct {
    Execution *first;
    Execution *end;
} Segment;

// Due first for each execution of the submission's last batch.
void capture_start_execution(Submission *submission, Execution *execution);

// Whether the next run of its recording could overwrite shots that are wanted.
bool capture_needs_copies(const Execution *execution);
void capture_copy_shots(Submission *submission, VkCommandBuffer commands, Execution *execution);

// The prelude clears planes and switches gauges on.
bool capture_needs_prelude(const Submission *submission, Segment segment);
void capture_record_prelude(Submission *submission, VkCommandBuffer commands, Segment segment);

// The epilogue reads them. It belongs to a segment's last execution, and uses only our own memory.
// Until the prelude is recorded, it is needed only where a segment has to end.
bool capture_needs_epilogue(const Execution *last);
void capture_record_epilogue(Submission *submission, VkCommandBuffer commands, Execution *last);

// For an epilogue that will not run.
void capture_forgo_epilogue(Execution *last);
