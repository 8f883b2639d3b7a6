// The calls in which the program hands its commands over or waits for them.
#include "probe/core/call.h"
#include "probe/opencl/pending.h"
#include "probe/opencl/queue.h"

static cl_int timed(CallKind kind, const char *name, cl_int (*function)(cl_command_queue),
                    cl_command_queue handle) {
    const ClQueue *queue = cl_queue_of(handle);
    CallRow call = call_begin(kind, name, queue ? queue->id : 0);
    cl_int status = function(handle);
    call_end(&call);
    return status;
}

static cl_int flush(cl_command_queue queue) {
    return timed(CALL_SUBMIT, "clFlush", cl_next.clFlush, queue);
}

static cl_int finish_and_read(cl_command_queue queue) {
    bool reads = pending_begin_wait();
    cl_int status = cl_next.clFinish(queue);
    if (reads) {
        pending_end_wait();
    }
    return status;
}

static cl_int finish(cl_command_queue queue) {
    return timed(CALL_WAIT, "clFinish", finish_and_read, queue);
}

static cl_int wait_for_events(cl_uint count, const cl_event *events) {
    CallRow call = call_begin(CALL_WAIT, "clWaitForEvents", 0);
    cl_int status = cl_next.clWaitForEvents(count, events);
    call_end(&call);
    return status;
}

void hook_cl_waits(cl_icd_dispatch *table) {
    table->clFlush = flush;
    table->clFinish = finish;
    table->clWaitForEvents = wait_for_events;
}
