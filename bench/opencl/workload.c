// `enqueue` prints the microseconds that one enqueue takes, and those of one kernel from its
// enqueue to the end of the wait. `profiled` does the same where the program asks for each kernel's
// times itself. `truth` runs kernels that cost 1:2:4:8, and leaks one buffer of 123,456 bytes.
#include "rig.h"
#include "times.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BATCH = 500,
    BATCHES = 40,
};

// The kernels wait for a gate, so that the driver's threads do not compete with the one measured.
static int64_t time_batch(const Rig *rig, cl_kernel kernel, bool profiled) {
    cl_event events[BATCH];
    cl_event gate = clCreateUserEvent(rig->context, NULL);
    CHECK(clEnqueueMarkerWithWaitList(rig->queue, 1, &gate, NULL));

    int64_t start = clock_now();
    for (int index = 0; index < BATCH; index++) {
        rig_run(rig->queue, kernel, RIG_GROUP, profiled ? &events[index] : NULL);
    }
    int64_t duration = clock_now() - start;

    CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
    CHECK(clFinish(rig->queue));
    CHECK(clReleaseEvent(gate));
    for (int index = 0; profiled && index < BATCH; index++) {
        CHECK(clReleaseEvent(events[index]));
    }
    return duration;
}

static double microseconds_each(int64_t durations[BATCHES]) {
    return median_time(durations, BATCHES) / BATCH / MICROSECOND;
}

static void time_enqueues(Rig *rig, bool profiled) {
    if (profiled) {
        CHECK(clReleaseCommandQueue(rig->queue));
        rig->queue =
            clCreateCommandQueue(rig->context, rig->device, CL_QUEUE_PROFILING_ENABLE, NULL);
    }

    cl_kernel kernel = rig_kernel(rig, "idle", 0);
    int64_t enqueuing[BATCHES];
    int64_t whole[BATCHES];
    for (int batch = 0; batch < BATCHES; batch++) {
        int64_t start = clock_now();
        enqueuing[batch] = time_batch(rig, kernel, profiled);
        whole[batch] = clock_now() - start;
    }
    printf("%f %f\n", microseconds_each(enqueuing), microseconds_each(whole));
}

int main(int count, char **words) {
    const char *mode = count == 2 ? words[1] : "enqueue";
    Rig rig = rig_open();
    if (strcmp(mode, "truth") == 0) {
        rig_run_costs(&rig);
        rig_leak(&rig);
    } else {
        time_enqueues(&rig, strcmp(mode, "profiled") == 0);
    }
    rig_close(&rig);
}
