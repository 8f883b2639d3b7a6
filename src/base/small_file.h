// The small files of /proc and /sys. Safe from any thread.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Opens a path for reading; -1 on failure.
__attribute__((format(printf, 1, 2))) int open_small_file(const char *format, ...);

// Reads it anew from its start, as a terminated text. False if it is empty or cannot be read.
bool read_small_file(int file, char *text, size_t room);

// The first line of a file that is read just once. False unless there is one.
bool read_line_at(const char *folder, const char *name, char *line, size_t room);

// The same for a file in a thread's folder of /proc.
bool read_task_line(int pid, int tid, const char *name, char *line, size_t room);
