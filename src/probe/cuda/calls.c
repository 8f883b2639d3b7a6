#include "probe/cuda/calls.h"

#include "base/memory.h"
#include "cupti/loader.h"
#include "probe/core/frames.h"
#include "probe/core/stream.h"
#include "probe/cuda/context.h"
#include "probe/cuda/hooks.h"
#include "probe/cuda/launches.h"
#include "probe/cuda/sampling.h"

#include <fnmatch.h>

enum {
    MAX_DRIVER_FUNCTIONS = 2048
};

static const DriverHook *hooks[MAX_DRIVER_FUNCTIONS];

// The outermost listed call that the thread is in.
static _Thread_local struct {
    CallRow row;
    CallbackDomain domain;
    uint32_t function;
    uint32_t correlation;
} open_call;

Id current_cuda_call(void) {
    return open_call.row.id;
}

static void begin(CallbackDomain domain, uint32_t function, const ApiCall *call, CallKind kind,
                  Id device) {
    open_call.domain = domain;
    open_call.function = function;
    open_call.correlation = call->correlation;
    open_call.row = call_begin(kind, call->function, device);
}

static void end_if_open(CallbackDomain domain, uint32_t function) {
    if (open_call.row.id && open_call.domain == domain && open_call.function == function) {
        call_end(&open_call.row);
        open_call.row.id = 0;
    }
}

// A runtime call has no kind or device until a driver call inside it has.
static void on_runtime_call(uint32_t function, const ApiCall *call) {
    if (call->site != SITE_ENTER) {
        end_if_open(DOMAIN_RUNTIME, function);
    } else if (!open_call.row.id && detail_of_frame(frame_number()) == DETAIL_DRAWS) {
        begin(DOMAIN_RUNTIME, function, call, CALL_SUBMIT, 0);
        open_call.row.kind = 0;
    }
}

static void list_driver_call(uint32_t function, const ApiCall *call, CallKind kind) {
    Id device = context_of_call(call)->device;
    if (!open_call.row.id) {
        begin(DOMAIN_DRIVER, function, call, kind, device);
    } else if (open_call.domain == DOMAIN_RUNTIME) {
        open_call.row.kind = call_begin(kind, NULL, device).kind;
        open_call.row.object = device;
    }
}

static void enter_driver(const DriverHook *hook, uint32_t function, const ApiCall *call) {
    if (hook->is_listed) {
        list_driver_call(function, call, hook->kind);
    }

    // CUPTI may give the work either call's number.
    if (hook->launches) {
        launches_remember(call->correlation, open_call.row.id);
    }
    if (hook->launches && open_call.correlation != call->correlation) {
        launches_remember(open_call.correlation, open_call.row.id);
    }

    if (hook->before) {
        hook->before(call);
    }
}

static void on_driver_call(uint32_t function, const ApiCall *call) {
    const DriverHook *hook = function < MAX_DRIVER_FUNCTIONS ? hooks[function] : NULL;
    if (!hook) {
        return;
    }
    if (call->site == SITE_ENTER) {
        enter_driver(hook, function, call);
        return;
    }

    if (hook->after) {
        hook->after(call);
    }
    end_if_open(DOMAIN_DRIVER, function);
}

static void on_resource_change(uint32_t id, const ResourceChange *change) {
    pc_sampling_on_resource(id, change);
    if (id == RESOURCE_CONTEXT_ENDING) {
        cuda_context_end(change->context);
    }
}

void on_cupti_callback(void *user, CallbackDomain domain, uint32_t id, const void *data) {
    (void)user;
    if (domain == DOMAIN_DRIVER) {
        on_driver_call(id, data);
    } else if (domain == DOMAIN_RUNTIME) {
        on_runtime_call(id, data);
    } else if (domain == DOMAIN_RESOURCE) {
        on_resource_change(id, data);
    }
}

static const DriverHook *find_hook(const char *name) {
    static const DriverHook *const lists[] = {cuda_launch_hooks, cuda_kernel_hooks,
                                              cuda_memory_hooks, cuda_virtual_memory_hooks,
                                              cuda_array_hooks};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (const DriverHook *hook = lists[list]; hook->pattern; hook++) {
            if (fnmatch(hook->pattern, name, 0) == 0) {
                return hook;
            }
        }
    }
    return NULL;
}

// Functions are found by name, so their numbers need not be known.
void cuda_calls_start(void *subscriber) {
    for (uint32_t function = 1; function < MAX_DRIVER_FUNCTIONS; function++) {
        const char *name = NULL;
        if (cupti.cuptiGetCallbackName(DOMAIN_DRIVER, function, &name) == 0 && name &&
            (hooks[function] = find_hook(name))) {
            cupti.cuptiEnableCallback(true, subscriber, DOMAIN_DRIVER, function);
        }
    }

    cupti.cuptiEnableCallback(true, subscriber, DOMAIN_RESOURCE, RESOURCE_CONTEXT_ENDING);
    if (stream_control()->deepest_detail == DETAIL_DRAWS) {
        cupti.cuptiEnableDomain(true, subscriber, DOMAIN_RUNTIME);
    }
}
