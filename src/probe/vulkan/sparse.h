// Which parts of a sparse resource are bound, so that a later bind can end just those it replaces.
// Safe from any thread.
#pragma once

#include "probe/vulkan/device.h"

// Due when a buffer or an image is destroyed.
void sparse_forget(Device *device, Id resource);

// Frees a value of the device's `sparse_resources`.
void sparse_free(void *resource);
