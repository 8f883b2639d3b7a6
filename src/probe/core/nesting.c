#include "probe/core/nesting.h"

#include <stdatomic.h>

static _Thread_local Id enclosing;
static atomic_bool turns_viewports;

Id set_enclosing_device(Id device) {
    Id previous = enclosing;
    enclosing = device;
    return previous;
}

Id enclosing_device(void) {
    return enclosing;
}

void set_enclosing_turns_viewports(bool turns) {
    turns_viewports = turns;
}

bool enclosing_turns_viewports(void) {
    return turns_viewports;
}
