// Keeps a device's clock matched to the host's.
#pragma once

#include "probe/core/gpu_clock.h"

#include <pthread.h>

typedef struct Device Device;

typedef struct {
    pthread_mutex_t lock; // guards `clock`; the rest is the worker's
    GpuClock clock;
    bool reads_host_clock; // the driver can sample both clocks at once
    int64_t due_ns;
} Calibration;

void calibration_start(Device *device);
void calibrate_if_due(Device *device);

// The clock to convert that work's stamps with. Safe from any thread.
GpuClock calibration_for(Device *device, const ObservedWork *work);
