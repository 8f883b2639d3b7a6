// Commands that are enqueued and not yet published. Their events are polled: that costs the
// program's thread less than a callback would, and like a callback it never waits.
#pragma once

#include "probe/core/launch.h"
#include "probe/opencl/layer.h"

typedef struct Pending {
    struct Pending *next;
    cl_event event; // holds a reference
    Id device;
    bool out_of_order;
    CallRow call;
    Launch launch;
    EventRow action; // without its times
} Pending;

static inline void pending_push(Pending *_Atomic *stack, Pending *command) {
    command->next = *stack;
    while (!atomic_compare_exchange_weak(stack, &command->next, command)) {
    }
}

// Has the worker look after commands from now on. Safe from any thread.
void pending_start(void);

// Takes over a command from pending_allocate(). Safe from any thread, without locks.
void pending_add(Pending *command);

// Reads and releases the events of finished commands, unless another thread is at it.
void pending_read_finished(void);

// Around a wait. After many commands, the waiting thread reads their events in one go, free of
// contention, and the driver has them back before the next enqueue. The second is due if the first
// returns true.
bool pending_begin_wait(void);
void pending_end_wait(void);
