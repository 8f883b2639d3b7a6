// The small files of /proc and /sys, and the GPUs that a process holds open.
#pragma once

#include "counters/source.h"

// Opens a path for reading; -1 on failure.
__attribute__((format(printf, 1, 2))) int open_small_file(const char *format, ...);

// Reads it anew from its start, as a terminated text. False if it is empty or cannot be read.
bool read_small_file(int file, char *text, size_t room);

// The first line of a file that is read just once. False unless there is one.
bool read_line_at(const char *folder, const char *name, char *line, size_t room);

// A descriptor of a process that names a device.
typedef struct {
    Subject subject;
    int number;
    const char *name; // the last part of its path, such as renderD128
} OpenNode;

typedef Array(OpenNode) OpenNodes;

// Those whose paths start with `prefix`. The caller frees the list.
OpenNodes list_open_nodes(Meter *meter, const Subjects *subjects, const char *prefix);

#define DRM_NODES "/dev/dri/"

// The GPU behind a DRM node. The texts are the meter's.
typedef struct {
    const char *folder; // in sysfs
    const char *driver;
    const char *name; // such as "amdgpu 0000:03:00.0"
} DrmGpu;

DrmGpu find_drm_gpu(Meter *meter, const OpenNode *node);
