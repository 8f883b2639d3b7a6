#include "probe/core/nesting.h"

static _Thread_local Id enclosing;

Id set_enclosing_device(Id device) {
    Id previous = enclosing;
    enclosing = device;
    return previous;
}

Id enclosing_device(void) {
    return enclosing;
}
