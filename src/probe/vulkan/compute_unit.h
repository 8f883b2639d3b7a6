// The limits of a device's compute units, from which occupancy follows. Safe from any thread.
#pragma once

#include "probe/vulkan/device.h"

// Only NVIDIA's and AMD's drivers tell their limits.
void publish_compute_unit(const Device *device);
