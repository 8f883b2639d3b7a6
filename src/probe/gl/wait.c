#include "probe/gl/wait.h"

#include "probe/gl/collect.h"
#include "probe/gl/stamp.h"
#include "probe/gl/timeline.h"
#include "probe/gl/work.h"

#define SHORTEST_STALL (50 * MICROSECOND)

void begin_flush(Context *context, const char *command) {
    if (end_batch(context)) {
        begin_call(context, CALL_SUBMIT, command);
    }
}

// A wait for a fence need not flush, and our last stamp would stay behind until it was over.
void begin_wait(Context *context, const char *command) {
    begin_call(context, CALL_WAIT, command);
    if (end_batch(context) && context->driver.timestamp_bits) {
        flush_unnoticed(context);
    }
}

void end_wait(Context *context) {
    end_call(context);
    collect_finished(context);
}

static void begin_copy(Context *context, const char *command, int64_t bytes) {
    begin_action(context, (Work){.command = command, .kind = EVENT_COPY, .bytes = bytes});
}

void begin_readback(Context *context, const char *command, int64_t bytes) {
    begin_call(context, CALL_WAIT, command);
    context->reads_back = true;
    begin_copy(context, command, bytes);
}

void begin_pixel_readback(Context *context, const char *command, int64_t bytes) {
    if (driver_has(&context->driver, (Since){21, 30}) &&
        driver_integer(&context->driver, GL_PIXEL_PACK_BUFFER_BINDING)) {
        begin_copy(context, command, bytes);
    } else {
        begin_readback(context, command, bytes);
    }
}

// After a readback the GPU is idle, and the batch must not go on through that.
void end_readback(Context *context) {
    if (context->reads_back) {
        context->reads_back = false;
        end_batch(context);
        end_wait(context);
    } else {
        end_work(context);
    }
}

void note_if_stalled(const Context *context, CallKind kind, const char *command, int64_t start_ns) {
    if (start_ns && clock_now() - start_ns >= SHORTEST_STALL) {
        CallRow call = call_begin(kind, command, context->queue);
        call.start_ns = start_ns;
        call_end(&call);
    }
}
