#include "probe/core/call.h"

#include "base/clock.h"
#include "probe/core/frames.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"

CallRow call_begin(CallKind kind, const char *name, Id object) {
    static const char *const kinds[] = {"submit", "present", "acquire", "wait", "compile"};

    CallRow call = {.thread = current_thread(), .object = object};
    call.id = new_id();
    call.name = intern_text(name);
    call.kind = intern_text(kinds[kind]);
    call.frame = frame_id();
    call.start_ns = clock_now();
    return call;
}

void call_end(CallRow *call) {
    call->duration_ns = clock_now() - call->start_ns;
    publish(call);
}
