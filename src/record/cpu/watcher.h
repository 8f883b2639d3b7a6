// A thread that reads the kernel's reports before its small buffers fill, and unwinds the stacks in
// them. The functions here are for the recorder's thread.
#pragma once

#include "record/cpu/events.h"
#include "record/cpu/observation.h"

typedef struct Watcher Watcher;

// Until it stops, the events and the files are its thread's.
Watcher *watcher_start(CpuEvents *events, CodeFiles *files, Handover *output);

// Reports on other processes are ignored.
void watcher_add(Watcher *watcher, Id process, pid_t pid);
void watcher_remove(Watcher *watcher, Id process);

// Hands over what is left, and frees the watcher.
void watcher_stop(Watcher *watcher);
