// What the probe exports for the Python start-up hook. It is no public interface: the two are
// installed together. Safe from any thread.
#pragma once

#include <stdint.h>

#pragma GCC visibility push(default)

void strobo_training_end_step(void);

// Says that the hook slows the open frame down.
void strobo_training_disturb(void);

void strobo_training_set_rank(int rank);
void strobo_training_report_memory(int ordinal, int64_t reserved, int64_t in_use, int64_t peak_use);
void strobo_training_complain(const char *error);

#pragma GCC visibility pop
