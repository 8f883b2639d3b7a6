// Where rewritten fragment shaders add up their time. Safe from any thread.
//
// Each rewritten shader has a slot: a pointer, at an address that is baked into its code, to a
// plane of sums. Planes are large and most shaders are never in a captured frame, so a slot gets
// its plane when it is first bound there.
#pragma once

#include "probe/vulkan/own_memory.h"

#include <pthread.h>

enum {
    MAX_PLANES = 256,
    MAX_PLANE_SLOTS = 1 << 16,
    PLANE_PIXELS = 4096
};

typedef struct {
    uint32_t slot;
    OwnBuffer buffer;
} Plane;

typedef struct {
    pthread_mutex_t lock;
    OwnBuffer pointers;
    uint32_t slot_count;
    uint32_t plane_count;
    Plane *planes[MAX_PLANES];
} PlaneStore;

uint32_t plane_tiles_per_side(void);

// Gives a new slot and the address of its pointer. False if there is none left.
bool plane_slot_new(Device *device, uint32_t *slot, VkDeviceAddress *pointer);

// NULL if there is no room for one. Its sums start undefined.
const Plane *plane_of_slot(Device *device, uint32_t slot);

void planes_free(Device *device);
