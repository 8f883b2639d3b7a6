// Not every driver can read both clocks at once, but each stamps a command as queued during the
// call that enqueues it. So every command gives a lower bound for the clocks' offset, and the best
// recent bound is used: work then never seems to start before its call, or to end later than it
// did.
#include "probe/opencl/timing.h"

#include "base/range.h"
#include "probe/core/handles.h"

#include <stdlib.h>

// Linux slews its clock by at most one part in this many, so a bound weakens at that rate.
enum {
    DRIFT = 2000
};

typedef struct {
    int64_t offset_ns;
    int64_t fitted_at_ns;
} DeviceClock;

static HandleMap clocks; // by device id

static int64_t offset_of(Id device, const CallRow *call, cl_ulong queued) {
    int64_t lowest = (int64_t)((cl_ulong)call->start_ns - queued);
    int64_t highest = add_clamped(lowest, call->duration_ns);

    DeviceClock fitted = {.offset_ns = lowest, .fitted_at_ns = call->start_ns};
    DeviceClock *clock = handles_get_object(&clocks, (uint64_t)device);
    if (!clock) {
        handles_put_copy(&clocks, (uint64_t)device, &fitted, sizeof fitted);
        return lowest;
    }

    int64_t age = llabs(call->start_ns - clock->fitted_at_ns);
    int64_t kept = add_clamped(clock->offset_ns, -(age / DRIFT + 1));
    fitted.offset_ns = larger(lowest, smaller(kept, highest));
    *clock = fitted;
    return fitted.offset_ns;
}

void read_command_times(cl_event event, Id device, const CallRow *call, EventRow *action) {
    cl_ulong queued;
    cl_ulong start;
    cl_ulong end;
    bool timed = GET(clGetEventProfilingInfo, &queued, event, CL_PROFILING_COMMAND_QUEUED) &&
                 GET(clGetEventProfilingInfo, &start, event, CL_PROFILING_COMMAND_START) &&
                 GET(clGetEventProfilingInfo, &end, event, CL_PROFILING_COMMAND_END);

    if (timed && queued && start && start <= end) {
        int64_t start_ns = (int64_t)(start + (cl_ulong)offset_of(device, call, queued));
        action->start_ns = larger(start_ns, call->start_ns);
        action->duration_ns = (int64_t)(end - start);
    }
}
