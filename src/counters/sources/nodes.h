// The GPUs that a process holds open.
#pragma once

#include "counters/source.h"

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
