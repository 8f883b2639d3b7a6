// What is said of this process. Safe from any thread.
#pragma once

// For stream.c: publishes this process's row, its driver settings, and the rank that a launcher
// gave it.
void describe_process(void);

// Names the process by its place in a job of several. The last rank given counts.
void describe_rank(int rank);
