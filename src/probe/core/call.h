// Times one of the program's API calls. Safe from any thread.
#pragma once

#include "wire/schema.h"

typedef enum {
    CALL_SUBMIT,
    CALL_PRESENT,
    CALL_ACQUIRE,
    CALL_WAIT,
    CALL_COMPILE
} CallKind;

// Starts the clock. The id can be given to events and pipelines at once. `object` is the queue,
// device or surface that the call is about.
CallRow call_begin(CallKind kind, const char *name, Id object);

// Stops the clock and publishes the row.
void call_end(CallRow *call);
