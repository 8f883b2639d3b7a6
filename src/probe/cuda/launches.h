// What each launch knew, kept until CUPTI reports its work under the same correlation number.
#pragma once

#include "probe/core/launch.h"

// Safe from any thread, without locks.
void launches_remember(uint32_t correlation, Id call);

// For the worker alone. Work that no hooked call launched gets the frame of the work before it.
Launch launches_recall(uint32_t correlation);

// For the worker alone: whether no work has been reported since the last kernel was launched.
bool launches_are_unanswered(void);
