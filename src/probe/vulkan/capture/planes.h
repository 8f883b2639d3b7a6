// Where rewritten fragment shaders add up their time. Safe from any thread.
//
// Each rewritten shader has a slot: a pointer, at an address that is baked into its code, to a
// plane of sums. Planes are large and most shaders are never in a captured frame, so a slot gets
// its plane when it is first bound there.
#pragma once

#include "probe/vulkan/room.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    MAX_PLANES = 256,
    MAX_PLANE_SLOTS = 1 << 16,
    PLANE_PIXELS = 4096
};

typedef struct {
    uint32_t slot;
    const Room *sums;
    atomic_bool was_cleared; // once; from then on, each pass clears what it has added
} Plane;

typedef struct {
    pthread_mutex_t lock;
    OwnBuffer pointers;
    const Room *unread; // takes the sums of slots that have no plane
    uint32_t slot_count;
    uint32_t plane_count;
    Plane planes[MAX_PLANES];
    atomic_bool may_hold_leftovers; // some recording adds sums and does not clear them
} PlaneStore;

// Along one side.
uint32_t plane_tiles(void);
VkDeviceSize size_of_plane_rows(uint32_t rows);

// False if there is none left.
bool plane_slot_new(Device *device, uint32_t *slot);
VkDeviceAddress plane_pointer(const Device *device, uint32_t slot);

// NULL if there is no room for one. Its sums start undefined.
Plane *plane_of_slot(Device *device, uint32_t slot);

void planes_free(Device *device);
