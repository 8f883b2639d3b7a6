#include "cli/interruption.h"

#include "base/array.h"

#include <signal.h>

static void (*undo_work)(void *context);
static void *undo_context;
static volatile sig_atomic_t deferring;
static volatile sig_atomic_t deferred;

static void on_signal(int number) {
    if (deferring) {
        deferred = number;
        return;
    }
    if (undo_work) {
        undo_work(undo_context);
    }
    signal(number, SIG_DFL);
    raise(number);
}

void interruption_undo_with(void (*undo)(void *context), void *context) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    undo_context = context;
    undo_work = undo;

    for (size_t index = 0; index < COUNT_OF(endings); index++) {
        struct sigaction before;
        sigaction(endings[index], NULL, &before);
        if (before.sa_handler != SIG_IGN) { // as under nohup
            sigaction(endings[index], &(struct sigaction){.sa_handler = on_signal}, NULL);
        }
    }
}

void interruption_defer(void) {
    deferring = 1;
}

void interruption_allow(void) {
    deferring = 0;
    if (deferred) {
        raise(deferred);
    }
}
