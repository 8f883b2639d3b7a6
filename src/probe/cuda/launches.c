#include "probe/cuda/launches.h"

#include "base/range.h"
#include "probe/core/frames.h"
#include "probe/cuda/calls.h"
#include "probe/cuda/hooks.h"
#include "probe/cuda/sampling.h"

#include <stdatomic.h>

// A launch keeps its slot until another one's number falls there. Nothing else frees it, because a
// graph's launch has many records and a captured launch has none.
enum {
    SLOT_COUNT = 1 << 16
};

// `correlation` is 0 while the rest is written.
typedef struct {
    _Atomic uint32_t correlation;
    Launch launch;
} Slot;

static Slot slots[SLOT_COUNT];

static _Atomic int open_captures;
static _Atomic Id last_kernel_call;
static Id last_answered_call;
static Id last_frame;

void launches_remember(uint32_t correlation, Id call) {
    Slot *slot = &slots[correlation % SLOT_COUNT];
    atomic_store_explicit(&slot->correlation, 0, memory_order_relaxed);
    atomic_thread_fence(memory_order_release);
    launch_begin(&slot->launch, call);
    atomic_store_explicit(&slot->correlation, correlation, memory_order_release);
}

static bool read_slot(uint32_t correlation, Launch *launch) {
    Slot *slot = &slots[correlation % SLOT_COUNT];
    if (!correlation || slot->correlation != correlation) {
        return false;
    }

    *launch = slot->launch;
    atomic_thread_fence(memory_order_acquire);
    return slot->correlation == correlation;
}

Launch launches_recall(uint32_t correlation) {
    Launch launch;
    if (!read_slot(correlation, &launch)) {
        return (Launch){.frame = last_frame, .detail = detail_of_frame(frame_number())};
    }

    last_frame = launch.frame;
    last_answered_call = larger(last_answered_call, launch.call);
    return launch;
}

bool launches_are_unanswered(void) {
    return last_kernel_call > last_answered_call;
}

// While a stream is captured into a graph, its launches run nothing.
static void after_kernel_launch(const ApiCall *call) {
    if (succeeded(call) && !open_captures) {
        atomic_store_explicit(&last_kernel_call, current_cuda_call(), memory_order_relaxed);
    }
}

static void before_kernels(const ApiCall *call) {
    if (!open_captures) {
        pc_sampling_before_launch(call->context);
    }
}

static void after_capture_begins(const ApiCall *call) {
    open_captures += succeeded(call);
}

static void after_capture_ends(const ApiCall *call) {
    (void)call;
    open_captures -= open_captures > 0;
}

#define SUBMITS .is_listed = true, .kind = CALL_SUBMIT, .launches = true
#define WAITS .is_listed = true, .kind = CALL_WAIT

const DriverHook cuda_launch_hooks[] = {
    {"cuLaunch*Kernel*", SUBMITS, .before = before_kernels, .after = after_kernel_launch},
    {"cuGraphLaunch*", SUBMITS, .before = before_kernels},
    {"cuMemset*", SUBMITS},
    {"cuMemcpy*Async*", SUBMITS},
    {"cuMemcpyDtoD*", SUBMITS},
    {"cuMemcpy*", WAITS, .launches = true},
    {"cuCtxSynchronize*", WAITS},
    {"cuStreamSynchronize*", WAITS},
    {"cuEventSynchronize*", WAITS},
    {"cuStreamBeginCapture*", .after = after_capture_begins},
    {"cuStreamEndCapture*", .after = after_capture_ends},
    {0},
};
