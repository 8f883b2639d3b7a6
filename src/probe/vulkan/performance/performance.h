// The driver's hardware counters around each pass, dispatch, ray trace and build, through
// VK_KHR_performance_query. The host resets and reads the queries.
#pragma once

#include "probe/vulkan/submission.h"

// Right after the device is made, if it has the ability; and once nothing of it is in use.
void performance_start(Device *device);
void performance_stop(Device *device);

// Around some work, outside any pass, in which no secondary is executed. The first does nothing
// where no query may be active.
void performance_begin(CommandBuffer *buffer);
void performance_end(CommandBuffer *buffer);

// Before a run of a recording that has queries, and after it.
void performance_reset(Submission *submission, Execution *execution);
void performance_read(Execution *execution);

// For the query at that place in the recording, whose work took that time on the host's clock.
void performance_publish(const Execution *execution, size_t query, int64_t start_ns,
                         int64_t end_ns);

// Gives a recording's queries back to the device.
void performance_release(Recording *recording);
