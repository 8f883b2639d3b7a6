// Plays one scenario of an OpenCL program. What it prints must not depend on Strobo.
#include "subject.h"

#include "base/clock.h"
#include "base/memory.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum {
    THREADS = 8,
    KERNELS_PER_THREAD = 10000,
};

static cl_command_queue queue_with(const Rig *rig, cl_queue_properties flags) {
    cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, flags, 0};
    return clCreateCommandQueueWithProperties(rig->context, rig->device, list, NULL);
}

static void shapes(const Rig *rig) {
    cl_kernel staged = rig_kernel(rig, "staged", 0);
    CHECK(clSetKernelArg(staged, 2, 2048, NULL));
    CHECK(clEnqueueNDRangeKernel(rig->queue, staged, 2, (size_t[]){16, 0}, (size_t[]){64, 6},
                                 (size_t[]){16, 2}, 0, NULL, NULL));

    CHECK(clEnqueueNDRangeKernel(rig->queue, rig_kernel(rig, "idle", 0), 1, NULL, (size_t[]){128},
                                 NULL, 0, NULL, NULL));
    CHECK(clEnqueueTask(rig->queue, rig_kernel(rig, "idle", 0), 0, NULL, NULL));
}

static void show_profiling(const Rig *rig, cl_command_queue queue) {
    cl_command_queue_properties flags;
    cl_queue_properties list[8] = {0};
    size_t size = 0;
    CHECK(clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof flags, &flags, NULL));
    CHECK(clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES_ARRAY, sizeof list, list, &size));

    cl_event event;
    cl_ulong time;
    rig_run(queue, rig_kernel(rig, "idle", 0), RIG_GROUP, &event);
    CHECK(clWaitForEvents(1, &event));
    printf("flags %d, %zu properties, value %d, times %d\n", (int)flags, size / sizeof *list,
           (int)list[1],
           clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL));
}

static void profiling(const Rig *rig) {
    show_profiling(rig, rig->queue);
    show_profiling(rig, clCreateCommandQueue(rig->context, rig->device, 0, NULL));
    show_profiling(rig, queue_with(rig, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
    show_profiling(rig, queue_with(rig, CL_QUEUE_PROFILING_ENABLE));
}

// Waits for the probe to let go of the event, if it is there at all.
static cl_uint settled_references(cl_event event) {
    cl_uint count = 0;
    for (int attempt = 0; attempt < 1000 && count != 1; attempt++) {
        clock_sleep(10 * MILLISECOND);
        CHECK(clGetEventInfo(event, CL_EVENT_REFERENCE_COUNT, sizeof count, &count, NULL));
    }
    return count;
}

static void *enqueue_many(void *context) {
    const Rig *rig = context;
    cl_command_queue queue = queue_with(rig, 0);
    cl_kernel kernel = rig_kernel(rig, "idle", 0);
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL));

    for (int index = 0; index < KERNELS_PER_THREAD; index++) {
        cl_event event = NULL;
        rig_run(queue, kernel, RIG_GROUP, index % 2 ? &event : NULL);
        CHECK(event ? clReleaseEvent(event) : CL_SUCCESS);
    }
    CHECK(clFinish(queue));
    return queue;
}

// In PoCL each event holds a reference to its queue, so a leaked one shows there.
static void threads(const Rig *rig) {
    pthread_t workers[THREADS];
    for (int index = 0; index < THREADS; index++) {
        pthread_create(&workers[index], NULL, enqueue_many, (void *)rig);
    }

    for (int index = 0; index < THREADS; index++) {
        void *queue;
        cl_uint count = 0;
        pthread_join(workers[index], &queue);
        for (int attempt = 0; attempt < 1000 && count != 1; attempt++) {
            clock_sleep(10 * MILLISECOND);
            CHECK(
                clGetCommandQueueInfo(queue, CL_QUEUE_REFERENCE_COUNT, sizeof count, &count, NULL));
        }
        printf("%u", count);
    }
}

static void paced(const Rig *rig) {
    cl_kernel kernel = rig_kernel(rig, "cost1", 100);
    for (int index = 0; index < 50; index++) {
        rig_run(rig->queue, kernel, RIG_GROUP, NULL);
        CHECK(clFinish(rig->queue));
        clock_sleep(100 * MILLISECOND);
    }
}

// On an out-of-order queue, one kernel is overtaken and one never runs.
static void gated(const Rig *rig) {
    cl_command_queue queue = queue_with(rig, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    const char *names[] = {"cost1", "cost2", "idle"};
    cl_event gates[2];
    cl_event events[3];

    for (int index = 0; index < 3; index++) {
        cl_kernel kernel = rig_kernel(rig, names[index], 1);

        // PoCL orders the commands on one buffer, and keeps a reference to the last one's event.
        cl_mem own = index < 2 ? clCreateBuffer(rig->context, 0, 4096, NULL, NULL) : NULL;
        CHECK(clSetKernelArg(kernel, 0, sizeof own, &own));

        cl_event *gate = index < 2 ? &gates[index] : NULL;
        if (gate) {
            *gate = clCreateUserEvent(rig->context, NULL);
        }
        CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, (size_t[]){RIG_GROUP},
                                     (size_t[]){RIG_GROUP}, gate != NULL, gate, &events[index]));
    }

    CHECK(clWaitForEvents(1, &events[2]));
    printf("references: %u\n", settled_references(events[2]));
    CHECK(clSetUserEventStatus(gates[0], CL_COMPLETE));
    CHECK(clWaitForEvents(1, &events[0]));
}

int main(int count, char **words) {
    static const struct {
        const char *name;
        void (*play)(const Rig *rig);
    } scenarios[] = {
        {"shapes", shapes},
        {"profiling", profiling},
        {"threads", threads},
        {"paced", paced},
        {"gated", gated},
        {"costs", rig_run_costs},
        {"leak", rig_leak},
        {"transfers", transfer_every_way},
        {"maps", map_with_nulls},
        {"memory", allocate_every_way},
        {"undestroyed", release_undestroyable},
    };

    for (size_t index = 0; count == 2 && index < COUNT_OF(scenarios); index++) {
        if (strcmp(words[1], scenarios[index].name) == 0) {
            Rig rig = rig_open();
            scenarios[index].play(&rig);
            rig_close(&rig);
            return 0;
        }
    }
    return 2;
}
