// Not every driver can read both clocks at once, but each stamps a command as queued during the
// call that enqueues it. So every command gives a lower bound for the clocks' offset, and the best
// recent bound is used: work then never seems to start before its call, or to end later than it
// did.
#include "probe/opencl/timing.h"

#include "base/clock.h"
#include "base/range.h"
#include "probe/core/handles.h"

#include <stdlib.h>

// A command that follows another this closely adds too little to be worth a call into the driver.
#define FITTING_PERIOD (100 * MICROSECOND)

// Linux slews its clock by at most one part in this many, so a bound weakens at that rate.
enum {
    DRIFT = 2000
};

typedef struct {
    int64_t offset_ns;
    int64_t fitted_at_ns;
} DeviceClock;

static HandleMap clocks; // by device id

static int64_t best_offset(const DeviceClock *clock, const CallRow *call, cl_ulong queued) {
    int64_t lowest = (int64_t)((cl_ulong)call->start_ns - queued);
    if (!clock) {
        return lowest;
    }

    int64_t highest = add_clamped(lowest, call->duration_ns);
    int64_t age = llabs(call->start_ns - clock->fitted_at_ns);
    int64_t kept = add_clamped(clock->offset_ns, -(age / DRIFT + 1));
    return larger(lowest, smaller(kept, highest));
}

// NULL if the event does not say when it was queued.
static const DeviceClock *fit_clock(cl_event event, Id device, const CallRow *call) {
    DeviceClock *clock = handles_get_object(&clocks, (uint64_t)device);
    if (clock && llabs(call->start_ns - clock->fitted_at_ns) < FITTING_PERIOD) {
        return clock;
    }

    cl_ulong queued;
    if (!GET(clGetEventProfilingInfo, &queued, event, CL_PROFILING_COMMAND_QUEUED) || !queued) {
        return NULL;
    }

    DeviceClock fitted = {best_offset(clock, call, queued), .fitted_at_ns = call->start_ns};
    if (!clock) {
        return handles_put_copy(&clocks, (uint64_t)device, &fitted, sizeof fitted);
    }
    *clock = fitted;
    return clock;
}

bool read_command_times(cl_event event, Id device, const CallRow *call, EventRow *action) {
    cl_ulong start;
    cl_ulong end;
    bool timed = GET(clGetEventProfilingInfo, &end, event, CL_PROFILING_COMMAND_END) &&
                 GET(clGetEventProfilingInfo, &start, event, CL_PROFILING_COMMAND_START) && start &&
                 start <= end;

    const DeviceClock *clock = timed ? fit_clock(event, device, call) : NULL;
    if (clock) {
        action->start_ns = larger((int64_t)(start + (cl_ulong)clock->offset_ns), call->start_ns);
        action->duration_ns = (int64_t)(end - start);
    }
    return clock;
}
