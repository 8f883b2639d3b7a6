// The commands that run kernels.
#include "base/hash.h"
#include "base/memory.h"
#include "probe/core/frames.h"
#include "probe/core/intern.h"
#include "probe/opencl/enqueue.h"
#include "probe/opencl/program.h"

enum {
    DIMENSIONS = 3
};

// Hashed as it is, so it has no padding.
typedef struct {
    uint64_t global[DIMENSIONS];
    uint64_t local[DIMENSIONS]; // zeros if the driver chooses
    uint64_t offset[DIMENSIONS];
    int64_t local_memory; // MISSING if not asked
} Shape;

static void widen(uint64_t wide[DIMENSIONS], cl_uint count, const size_t *given, uint64_t rest) {
    for (cl_uint index = 0; given && index < DIMENSIONS; index++) {
        wide[index] = index < count ? given[index] : rest;
    }
}

static Text intern_triple(const char *separator, const uint64_t values[DIMENSIONS]) {
    if (!(values[0] | values[1] | values[2])) {
        return 0;
    }
    return intern_format("%ju%s%ju%s%ju", (uintmax_t)values[0], separator, (uintmax_t)values[1],
                         separator, (uintmax_t)values[2]);
}

static uint64_t intern_shape(const Shape *shape) {
    uint64_t hash = hash_bytes(shape, sizeof *shape);
    if (!is_interned(hash)) {
        StatePair pairs[] = {
            {"global size", intern_triple(" x ", shape->global)},
            {"local size", intern_triple(" x ", shape->local)},
            {"global offset", intern_triple(", ", shape->offset)},
            {"local memory",
             shape->local_memory == MISSING ? 0 : intern_number(shape->local_memory)},
        };
        intern_state(hash, pairs, COUNT_OF(pairs));
    }
    return hash;
}

// 0 if the driver chooses the groups.
static int64_t count_groups(const Shape *shape) {
    uint64_t groups = 1;
    for (int index = 0; index < DIMENSIONS; index++) {
        uint64_t local = shape->local[index];
        groups *= local ? (shape->global[index] + local - 1) / local : 0;
    }
    return (int64_t)groups;
}

// With what the arguments add. It takes a call into the driver, so only the most detail has it.
static int64_t local_memory_of(cl_kernel kernel, const ClQueue *queue) {
    cl_ulong bytes;
    bool known = detail_of_frame(frame_number()) == DETAIL_DRAWS &&
                 GET(clGetKernelWorkGroupInfo, &bytes, kernel, queue->device_handle,
                     CL_KERNEL_LOCAL_MEM_SIZE);
    return known ? (int64_t)bytes : MISSING;
}

static EventRow dispatch_of(const ClQueue *queue, cl_kernel handle, cl_uint count,
                            const size_t *offset, const size_t *global, const size_t *local) {
    Shape shape = {.local_memory = local_memory_of(handle, queue)};
    widen(shape.global, count, global, 1);
    widen(shape.local, count, local, 1);
    widen(shape.offset, count, offset, 0);

    const ClKernel *kernel = cl_kernel_of(handle);
    return (EventRow){
        .kind = EVENT_DISPATCH,
        .name = kernel ? kernel->name : 0,
        .pipeline = kernel ? kernel->pipeline : 0,
        .state = intern_shape(&shape),
        .elements = count_groups(&shape),
    };
}

static cl_int run_range(cl_command_queue queue, cl_kernel kernel, cl_uint count,
                        const size_t *offset, const size_t *global, const size_t *local,
                        WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueNDRangeKernel, false,
                    dispatch_of(enqueue.queue, kernel, count, offset, global, local), kernel, count,
                    offset, global, local);
}

static cl_int run_task(cl_command_queue queue, cl_kernel kernel, WAIT_LIST) {
    static const size_t one = 1;
    RETURN_ENQUEUED(clEnqueueTask, false, dispatch_of(enqueue.queue, kernel, 1, NULL, &one, &one),
                    kernel);
}

static cl_int run_native(cl_command_queue queue, void (*function)(void *), void *arguments,
                         size_t size, cl_uint count, const cl_mem *objects, const void **places,
                         WAIT_LIST) {
    RETURN_ENQUEUED(clEnqueueNativeKernel, false, (EventRow){.kind = EVENT_DISPATCH}, function,
                    arguments, size, count, objects, places);
}

void hook_cl_kernels(cl_icd_dispatch *table) {
    table->clEnqueueNDRangeKernel = run_range;
    table->clEnqueueTask = run_task;
    table->clEnqueueNativeKernel = run_native;
}
