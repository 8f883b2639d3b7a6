// Mapped buffer space that a submission copies its results into, so that no later execution can
// overwrite them. Lent out and reused until the device goes. Safe from any thread.
#pragma once

#include "probe/vulkan/registry.h"

#include <pthread.h>

typedef struct Device Device;

typedef struct Readback {
    struct Readback *next; // the borrower's to use
    VkBuffer buffer;
    VkDeviceSize offset;
    void *mapped; // coherent, at `offset`
    int size_class;
} Readback;

enum {
    READBACK_SIZE_CLASSES = 20
};

typedef struct ReadbackSlab ReadbackSlab;

typedef struct {
    pthread_mutex_t lock;
    ReadbackSlab *slabs;
    Readback *spare[READBACK_SIZE_CLASSES];
    uint32_t part_counts[READBACK_SIZE_CLASSES];
} ReadbackStore;

// At least `size` bytes that transfer commands can write. NULL if there is no room.
Readback *readback_borrow(Device *device, VkDeviceSize size);

// Takes back a list of readbacks, which the GPU must be done with.
void readback_return(Device *device, Readback *readbacks);

void readbacks_free(Device *device);
