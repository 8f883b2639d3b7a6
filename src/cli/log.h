// A file that gets a copy of what `strobo` says, for runs that nobody watches. Several runs may
// share it.
#pragma once

// A log that has grown large is first renamed to PATH.old. One that cannot be written is left out.
void log_open(const char *path);

// Adds the time and the process's id. Does nothing without a log.
void log_line(const char *line);
