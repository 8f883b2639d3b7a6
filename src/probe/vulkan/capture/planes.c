#include "probe/vulkan/capture/planes.h"

#include "probe/core/stream.h"
#include "probe/vulkan/device.h"
#include "spirv/heatmap.h"

uint32_t plane_tiles(void) {
    uint32_t tile_size = stream_control()->capture.tile_size;
    return (PLANE_PIXELS + tile_size - 1) / tile_size;
}

VkDeviceSize size_of_plane_rows(uint32_t rows) {
    return (VkDeviceSize)rows * plane_pitch(plane_tiles()) * sizeof(TileSum);
}

static const Room *borrow_sums(Device *device) {
    return room_borrow(device, FOR_SHADER_OUTPUT, size_of_plane_rows(plane_pitch(plane_tiles())));
}

static void point_at(const PlaneStore *store, uint32_t slot, const Room *sums) {
    ((VkDeviceAddress *)store->pointers.mapped)[slot] = sums->address;
}

static bool have_pointers(Device *device) {
    PlaneStore *store = &device->planes;
    store->unread = store->unread ? store->unread : borrow_sums(device);
    return store->unread &&
           (store->pointers.handle ||
            own_buffer_create(device, &store->pointers, MAX_PLANE_SLOTS * sizeof(VkDeviceAddress),
                              FOR_SHADER_INPUT));
}

bool plane_slot_new(Device *device, uint32_t *slot) {
    PlaneStore *store = &device->planes;
    pthread_mutex_lock(&store->lock);

    bool has_room = store->slot_count < MAX_PLANE_SLOTS && have_pointers(device);
    if (has_room) {
        *slot = store->slot_count++;
        point_at(store, *slot, store->unread);
    }

    pthread_mutex_unlock(&store->lock);
    return has_room;
}

VkDeviceAddress plane_pointer(const Device *device, uint32_t slot) {
    return device->planes.pointers.address + slot * sizeof(VkDeviceAddress);
}

static Plane *add_plane(Device *device, uint32_t slot) {
    PlaneStore *store = &device->planes;
    const Room *sums = store->plane_count < MAX_PLANES ? borrow_sums(device) : NULL;
    if (!sums) {
        return NULL;
    }

    Plane *plane = &store->planes[store->plane_count++];
    plane->slot = slot;
    plane->sums = sums;
    point_at(store, slot, sums);
    return plane;
}

Plane *plane_of_slot(Device *device, uint32_t slot) {
    PlaneStore *store = &device->planes;
    pthread_mutex_lock(&store->lock);

    Plane *plane = NULL;
    for (uint32_t index = 0; index < store->plane_count && !plane; index++) {
        plane = store->planes[index].slot == slot ? &store->planes[index] : NULL;
    }
    plane = plane ? plane : add_plane(device, slot);

    pthread_mutex_unlock(&store->lock);
    return plane;
}

void planes_free(Device *device) {
    own_buffer_destroy(device, &device->planes.pointers);
}
