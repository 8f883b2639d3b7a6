#include "probe/vulkan/capture/planes.h"

#include "probe/core/stream.h"
#include "probe/vulkan/device.h"
#include "spirv/heatmap.h"

uint32_t plane_strip_tiles(void) {
    uint32_t tile_size = stream_control()->capture.tile_size;
    return (PLANE_PIXELS / PLANE_STRIPS + tile_size - 1) / tile_size;
}

bool plane_slot_new(Device *device, uint32_t *slot) {
    PlaneStore *store = &device->planes;
    pthread_mutex_lock(&store->lock);

    bool has_room =
        store->slot_count < MAX_PLANE_SLOTS &&
        (store->pointers.handle ||
         own_buffer_create(device, &store->pointers, MAX_PLANE_SLOTS * sizeof(VkDeviceAddress),
                           FOR_SHADER_INPUT));
    if (has_room) {
        *slot = store->slot_count++;
        ((VkDeviceAddress *)store->pointers.mapped)[*slot] = 0;
    }

    pthread_mutex_unlock(&store->lock);
    return has_room;
}

VkDeviceAddress plane_pointer(const Device *device, uint32_t slot) {
    return device->planes.pointers.address + slot * sizeof(VkDeviceAddress);
}

static Plane *add_plane(Device *device, uint32_t slot) {
    PlaneStore *store = &device->planes;
    VkDeviceSize side = (VkDeviceSize)plane_strip_tiles() * PLANE_STRIPS;
    Plane *plane = store->plane_count < MAX_PLANES ? calloc(1, sizeof *plane) : NULL;
    if (!plane || !own_buffer_create(device, &plane->buffer, side * side * sizeof(TileSum),
                                     FOR_SHADER_OUTPUT)) {
        free(plane);
        return NULL;
    }

    plane->slot = slot;
    ((VkDeviceAddress *)store->pointers.mapped)[slot] = plane->buffer.address;
    return store->planes[store->plane_count++] = plane;
}

Plane *plane_of_slot(Device *device, uint32_t slot) {
    PlaneStore *store = &device->planes;
    pthread_mutex_lock(&store->lock);

    Plane *plane = NULL;
    for (uint32_t index = 0; index < store->plane_count && !plane; index++) {
        plane = store->planes[index]->slot == slot ? store->planes[index] : NULL;
    }
    plane = plane ? plane : add_plane(device, slot);

    pthread_mutex_unlock(&store->lock);
    return plane;
}

void planes_free(Device *device) {
    PlaneStore *store = &device->planes;
    for (uint32_t index = 0; index < store->plane_count; index++) {
        own_buffer_destroy(device, &store->planes[index]->buffer);
        free(store->planes[index]);
    }
    own_buffer_destroy(device, &store->pointers);
}
