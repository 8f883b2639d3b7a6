#include "probe/opencl/spare.h"

#include <stdlib.h>

enum {
    MAX_SPARES = 4096
};

static Pending *_Atomic spares;
static _Atomic int spare_count;

// With one taker at a time, the top cannot leave and come back between a look and the exchange.
static atomic_bool taking;

Pending *pending_allocate(void) {
    Pending *command = NULL;
    if (!atomic_exchange(&taking, true)) {
        command = spares;
        while (command && !atomic_compare_exchange_weak(&spares, &command, command->next)) {
        }
        atomic_store_explicit(&taking, false, memory_order_release);
    }

    if (!command) {
        return malloc(sizeof *command);
    }
    spare_count--;
    return command;
}

void pending_recycle(Pending *command) {
    if (spare_count >= MAX_SPARES) {
        free(command);
        return;
    }
    spare_count++;
    pending_push(&spares, command);
}
