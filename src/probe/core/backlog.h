// The captures that have been taken and are yet to be saved. A GPU makes them far faster than they
// can be compressed, so frames go without while they take too much memory. Safe from any thread.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Adds the memory that captures wait in, or with a negative number gives it back.
void backlog_count(int64_t bytes);

// Whether all of those frames have to go without.
bool backlog_rules_out(int64_t first, int64_t last);

// For plan.c, as the frame with that number opens, and in the child of a fork.
void backlog_begin_frame(int64_t number, bool wants_captures);
void backlog_forget(void);
