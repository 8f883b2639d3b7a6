// A line on the terminal that says how far long work has come. Elsewhere it prints nothing.
#pragma once

#include "base/progress.h"

// As in progress_begin("reading", path). The line appears only if the work takes a while.
// NULL unless stderr is a terminal. The texts must last until progress_end().
Progress *progress_begin(const char *doing, const char *subject);

// Erases the line.
void progress_end(void);
