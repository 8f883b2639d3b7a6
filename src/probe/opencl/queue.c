#include "probe/opencl/queue.h"

#include "probe/core/handles.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/opencl/context.h"
#include "probe/opencl/pending.h"

#include <stdlib.h>

#define PROFILING ((cl_command_queue_properties)CL_QUEUE_PROFILING_ENABLE)

static HandleMap queues;

const ClQueue *cl_queue_of(cl_command_queue handle) {
    return handles_get_object(&queues, KEY(handle));
}

static void describe(const ClQueue *queue) {
    static _Atomic int count;
    publish(&(QueueRow){
        .id = queue->id,
        .device = queue->device,
        .kind = intern_text("compute"),
        .name = intern_format("queue %d%s", count++, queue->out_of_order ? " (out of order)" : ""),
    });
}

static cl_command_queue adopt(cl_command_queue handle, cl_context context_handle, ClQueue *queue) {
    const ClContext *context = cl_context_of(context_handle);
    cl_command_queue_properties flags = 0;
    free(handles_take_object(&queues, KEY(handle)));
    if (!handle || !GET(clGetCommandQueueInfo, &flags, handle, CL_QUEUE_PROPERTIES)) {
        return handle;
    }

    queue->id = new_id();
    queue->device = context ? cl_context_device(context, queue->device_handle) : 0;
    queue->out_of_order = flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    describe(queue);
    handles_put_copy(&queues, KEY(handle), queue, sizeof *queue);
    pending_start();
    return handle;
}

// In both forms, a queue that cannot be had with profiling is asked for again without.
static cl_command_queue create(cl_context context, cl_device_id device,
                               cl_command_queue_properties flags, cl_int *status) {
    ClQueue queue = {.device_handle = device};
    cl_command_queue handle = NULL;
    if (!(flags & PROFILING)) {
        handle = cl_next.clCreateCommandQueue(context, device, flags | PROFILING, status);
    }

    queue.hides_profiling = handle != NULL;
    handle = handle ? handle : cl_next.clCreateCommandQueue(context, device, flags, status);
    return adopt(handle, context, &queue);
}

// False if the list asks for profiling already, or is too long.
static bool add_profiling(ClQueue *queue, const cl_queue_properties *asked,
                          cl_queue_properties changed[MAX_QUEUE_PROPERTIES]) {
    cl_queue_properties flags = 0;
    size_t length = 0;
    size_t kept = 0;
    for (; asked && asked[length]; length += 2) {
        if (length + 5 > MAX_QUEUE_PROPERTIES) {
            return false;
        }
        if (asked[length] == CL_QUEUE_PROPERTIES) {
            flags = asked[length + 1];
        } else {
            changed[kept++] = asked[length];
            changed[kept++] = asked[length + 1];
        }
    }

    changed[kept++] = CL_QUEUE_PROPERTIES;
    changed[kept++] = flags | PROFILING;
    changed[kept] = 0;
    if (asked) {
        queue->asked_count = length + 1;
        memcpy(queue->asked, asked, queue->asked_count * sizeof *asked);
    }
    return !(flags & PROFILING);
}

static cl_command_queue create_with_properties(cl_context context, cl_device_id device,
                                               const cl_queue_properties *asked, cl_int *status) {
    ClQueue queue = {.device_handle = device};
    cl_queue_properties changed[MAX_QUEUE_PROPERTIES];
    cl_command_queue handle = NULL;
    if (add_profiling(&queue, asked, changed)) {
        handle = cl_next.clCreateCommandQueueWithProperties(context, device, changed, status);
    }

    queue.hides_profiling = handle != NULL;
    if (!handle) {
        handle = cl_next.clCreateCommandQueueWithProperties(context, device, asked, status);
    }
    return adopt(handle, context, &queue);
}

static cl_int get_info(cl_command_queue handle, cl_command_queue_info what, size_t room,
                       void *answer, size_t *answer_size) {
    const ClQueue *queue = cl_queue_of(handle);
    bool hides = queue && queue->hides_profiling;

    // A driver older than OpenCL 3.0 refuses this question, and so must we.
    if (hides && what == CL_QUEUE_PROPERTIES_ARRAY &&
        cl_next.clGetCommandQueueInfo(handle, what, 0, NULL, &(size_t){0}) == CL_SUCCESS) {
        size_t size = queue->asked_count * sizeof *queue->asked;
        return cl_answer(queue->asked, size, room, answer, answer_size);
    }

    cl_int status = cl_next.clGetCommandQueueInfo(handle, what, room, answer, answer_size);
    if (hides && what == CL_QUEUE_PROPERTIES && answer && status == CL_SUCCESS) {
        *(cl_command_queue_properties *)answer &= ~PROFILING;
    }
    return status;
}

static cl_int get_profiling_info(cl_event event, cl_profiling_info what, size_t room, void *answer,
                                 size_t *answer_size) {
    cl_command_queue handle = NULL;
    const ClQueue *queue =
        GET(clGetEventInfo, &handle, event, CL_EVENT_COMMAND_QUEUE) ? cl_queue_of(handle) : NULL;

    return queue && queue->hides_profiling
               ? CL_PROFILING_INFO_NOT_AVAILABLE
               : cl_next.clGetEventProfilingInfo(event, what, room, answer, answer_size);
}

void hook_cl_queues(cl_icd_dispatch *table) {
    table->clCreateCommandQueue = create;
    table->clCreateCommandQueueWithProperties = create_with_properties;
    table->clGetCommandQueueInfo = get_info;
    table->clGetEventProfilingInfo = get_profiling_info;
}
